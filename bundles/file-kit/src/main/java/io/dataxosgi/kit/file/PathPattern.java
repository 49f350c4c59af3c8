package io.dataxosgi.kit.file;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * A path with wildcards.
 *
 * @param folder the part of the path that has none, with its last slash
 * @param rest the other part
 * @param regex matches paths relative to the folder
 */
public record PathPattern(String folder, String rest, Pattern regex) {
    /** DataX's readers disagree on what a wildcard is. */
    public enum Syntax {
        /** {@code *} is any run of characters, slashes included, and {@code ?} is at most one. */
        DATAX,
        /** A wildcard stays within one name, and does not match the dot of a hidden one. */
        SHELL,
        /** A wildcard stays within one name. There are also {@code [a-c]} and <code>{a,b}</code>. */
        HADOOP
    }

    /** All that is below a folder. */
    static PathPattern below(String folder) {
        return new PathPattern(folder, "", Pattern.compile(".*", Pattern.DOTALL));
    }

    /** Empty if the path has no wildcard. */
    static Optional<PathPattern> in(String path, Syntax syntax) throws IOException {
        Matcher first =
                Pattern.compile(syntax == Syntax.HADOOP ? "[*?\\[{]" : "[*?]").matcher(path);
        if (!first.find()) {
            return Optional.empty();
        }
        int folderEnd = path.lastIndexOf('/', first.start()) + 1;
        String rest = syntax == Syntax.DATAX ? path.substring(folderEnd) : normalized(path.substring(folderEnd));
        try {
            return Optional.of(new PathPattern(
                    path.substring(0, folderEnd), rest, Pattern.compile(translate(rest, syntax), Pattern.DOTALL)));
        } catch (PatternSyntaxException e) {
            throw new IOException(path + ": the pattern has a brace that is never closed, or a faulty range", e);
        }
    }

    /** The path without empty names and {@code .}, and with no slash after a name at its end. */
    public static String normalized(String path) {
        return (path + "/").replaceAll("/(\\.?/)+", "/").replaceFirst("(?<=.)/$", "");
    }

    private static String translate(String glob, Syntax syntax) {
        StringBuilder regex = new StringBuilder();
        String tokens = syntax == Syntax.HADOOP ? "\\*+|\\?|\\\\.|\\[[^]]+]|[{,}]" : "\\*+|\\?";
        Matcher token = Pattern.compile(tokens).matcher(glob);
        int copied = 0;
        int braces = 0;
        for (; token.find(); copied = token.end()) {
            regex.append(Pattern.quote(glob.substring(copied, token.start())));
            if (syntax == Syntax.SHELL && (token.start() == 0 || glob.charAt(token.start() - 1) == '/')) {
                regex.append("(?!\\.)");
            }
            String text = token.group();
            regex.append(
                    switch (text.charAt(0)) {
                        case '*' -> syntax == Syntax.DATAX ? ".*" : "[^/]*";
                        case '?' -> syntax == Syntax.DATAX ? ".?" : "[^/]";
                        case '[' -> "(?!/)" + text.replaceFirst("^\\[!", "[^");
                        case '{' -> "(?:";
                        case ',' -> braces > 0 ? "|" : ",";
                        case '}' -> braces > 0 ? ")" : "}";
                        default -> Pattern.quote(text.substring(1));
                    });
            braces = text.equals("{") ? braces + 1 : text.equals("}") ? Math.max(0, braces - 1) : braces;
        }
        // A folder that matches is read with all below it.
        return regex + Pattern.quote(glob.substring(copied)) + (syntax == Syntax.DATAX ? "" : "(?:/.*)?");
    }

    /** What every match starts with. */
    String prefix() {
        return rest.split("[*?\\[{\\\\]", 2)[0];
    }

    boolean matches(String relativePath) {
        return regex.matcher(relativePath).matches();
    }

    boolean mayMatchBelow(String relativeFolder) {
        Matcher matcher = regex.matcher(relativeFolder + "/");
        return matcher.matches() || matcher.hitEnd();
    }
}
