package io.dataxosgi.itests.structure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder of Java sources.
 *
 * @param uses the other packages whose classes it names, in imports or in full
 */
record SourcePackage(Path module, boolean isTest, String name, int classes, Set<String> uses) {
    private static final Pattern FOLDER = Pattern.compile("(.*)/src/(main|test)/java/(.+)");
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*(//|/?\\*).*");
    private static final Pattern CLASS_NAME = Pattern.compile("\\b((?:io|com)(?:\\.[a-z]\\w*)+)\\.[A-Z]");

    static List<SourcePackage> findAll(Path folder) throws IOException {
        List<SourcePackage> packages = new ArrayList<>();
        List<Path> sources = new ArrayList<>();
        Matcher place = FOLDER.matcher(folder.toString());
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (name.endsWith(".java") && !name.equals("package-info.java")) {
                    sources.add(entry);
                } else if (Files.isDirectory(entry) && (place.matches() || !name.matches("target|\\..*"))) {
                    packages.addAll(findAll(entry));
                }
            }
        }
        if (place.matches() && !sources.isEmpty()) {
            String name = place.group(3).replace('/', '.');
            Set<String> uses = packagesNamedIn(sources);
            uses.remove(name);
            packages.add(new SourcePackage(
                    Path.of(place.group(1)), place.group(2).equals("test"), name, sources.size(), uses));
        }
        return packages;
    }

    private static Set<String> packagesNamedIn(List<Path> sources) throws IOException {
        Set<String> names = new TreeSet<>();
        for (Path source : sources) {
            String code = COMMENT_LINE.matcher(Files.readString(source)).replaceAll("");
            CLASS_NAME.matcher(code).results().forEach(found -> names.add(found.group(1)));
        }
        return names;
    }
}
