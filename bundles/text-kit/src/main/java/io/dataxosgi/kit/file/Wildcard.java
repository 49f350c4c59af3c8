package io.dataxosgi.kit.file;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A path with DataX's wildcards: {@code *} is any run of characters, slashes included, and {@code ?} is at most one.
 *
 * @param folder the part of the path that has no wildcard
 * @param rest matches paths relative to that folder
 */
public record Wildcard(String folder, Pattern rest) {
    public static final Wildcard EVERYTHING = in("*").orElseThrow();

    /** Empty if the path has no wildcard. */
    public static Optional<Wildcard> in(String path) {
        Matcher first = Pattern.compile("[*?]").matcher(path);
        if (!first.find()) {
            return Optional.empty();
        }
        int folderEnd = path.lastIndexOf('/', first.start()) + 1;
        String regex = path.substring(folderEnd)
                .replaceAll("\\*+", "*")
                .codePoints()
                .mapToObj(character -> switch (character) {
                    case '*' -> ".*";
                    case '?' -> ".?";
                    default -> Pattern.quote(Character.toString(character));
                })
                .collect(Collectors.joining());
        return Optional.of(new Wildcard(
                folderEnd == 0 ? "." : path.substring(0, folderEnd), Pattern.compile(regex, Pattern.DOTALL)));
    }

    public boolean matches(String relativePath) {
        return rest.matcher(relativePath).matches();
    }

    public boolean mayMatchBelow(String relativeFolder) {
        Matcher matcher = rest.matcher(relativeFolder + "/");
        return matcher.matches() || matcher.hitEnd();
    }
}
