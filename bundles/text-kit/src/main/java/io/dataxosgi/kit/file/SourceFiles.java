package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Collects the files that a reader's paths name. A file that several paths or links lead to counts once. */
final class SourceFiles {
    private final Context context;
    private final Map<Path, Path> byRealPath = new TreeMap<>();

    SourceFiles(Context context) {
        this.context = context;
    }

    Collection<Path> files() {
        return byRealPath.values();
    }

    /** Adds a file, the files below a folder, or those that match a wildcard. Returns false if there are none. */
    boolean add(String path) throws IOException {
        Optional<Wildcard> wildcard = Wildcard.in(path);
        Path start = context.resolve(wildcard.map(Wildcard::folder).orElse(path));
        BasicFileAttributes attributes = Files.readAttributes(start, BasicFileAttributes.class);
        if (wildcard.isEmpty() && !attributes.isDirectory()) {
            byRealPath.putIfAbsent(attributes.isRegularFile() ? start.toRealPath() : start, start);
            return true;
        }
        Search search = new Search(start, wildcard.orElse(Wildcard.EVERYTHING));
        Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, search);
        return search.found;
    }

    private final class Search extends SimpleFileVisitor<Path> {
        private final Path start;
        private final Wildcard wildcard;
        private boolean found;

        Search(Path start, Wildcard wildcard) {
            this.start = start;
            this.wildcard = wildcard;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return mayHoldMatches(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            if (!attributes.isOther()
                    && wildcard.matches(relative(file))
                    && !OutputNames.isStaged(file.getFileName().toString())) {
                byRealPath.putIfAbsent(file.toRealPath(), file);
                found = true;
            }
            return FileVisitResult.CONTINUE;
        }

        /** Passing over an unreadable folder would silently lose its rows. */
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException fault) throws IOException {
            if (fault instanceof FileSystemLoopException || !mayHoldMatches(file)) {
                return FileVisitResult.CONTINUE;
            }
            throw fault;
        }

        private boolean mayHoldMatches(Path folder) {
            return folder.equals(start) || wildcard.mayMatchBelow(relative(folder));
        }

        private String relative(Path path) {
            return start.relativize(path)
                    .toString()
                    .replace(path.getFileSystem().getSeparator(), "/");
        }
    }
}
