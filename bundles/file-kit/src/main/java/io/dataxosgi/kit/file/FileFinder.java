package io.dataxosgi.kit.file;

import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Collects the files that a reader's paths name, in any store. A file that several paths or links lead to counts once, and
 * one that a writer has staged does not count.
 */
public class FileFinder {
    protected final FileStore.Client store;

    private final PathPattern.Syntax syntax;
    private final Map<String, FileEntry> inOrder = new TreeMap<>();

    /** The folders that lead to the current one, to which a link must not lead back. */
    private final Set<String> above = new HashSet<>();

    private int matches;
    private Predicate<String> excluded = label -> false;

    /** One of the files that were excluded. */
    private @Nullable FileEntry sample;

    public FileFinder(FileStore.Client store, PathPattern.Syntax syntax) {
        this.store = store;
        this.syntax = syntax;
    }

    /** Passes over files and folders by their labels. That of a folder ends with a slash. */
    final void skip(Predicate<String> labels) {
        excluded = labels;
    }

    /** Adds a file, the files below a folder, or those that match a pattern. Returns false if there are none. */
    protected boolean add(String path) throws IOException {
        Optional<PathPattern> pattern = PathPattern.in(path, syntax);
        return pattern.isPresent() ? addMatches(pattern.get()) : add(entryAt(store, path));
    }

    /** The same for what a path names outright. */
    protected final boolean add(FileEntry named) throws IOException {
        if (named.isFolder()) {
            return search(PathPattern.below(named.path()));
        }
        keep(named);
        return true;
    }

    protected boolean addMatches(PathPattern pattern) throws IOException {
        return entryAt(store, pattern.folder()).isFolder() && search(pattern);
    }

    /** Returns whether any file in the pattern's folder matches. */
    final boolean search(PathPattern pattern) throws IOException {
        int before = matches;
        search(FileEntry.folder(pattern.folder()), "", pattern);
        return matches > before;
    }

    /** Whether to take a file that matches, or to go into a folder that may hold matches. */
    protected boolean admits(FileEntry entry, String relativePath, PathPattern pattern) throws IOException {
        return true;
    }

    final List<InputFile> files() {
        List<InputFile> files = new ArrayList<>();
        for (FileEntry entry : inOrder.values()) {
            files.add(new InputFile(store, entry));
        }
        // Where all are excluded, one still tells the columns.
        return files.isEmpty() && sample != null ? List.of(new InputFile(store, sample)) : files;
    }

    protected void keep(FileEntry file) throws IOException {
        if (excluded.test(store.label(file.path()))) {
            sample = file;
            return;
        }
        String real = store.realPath(file);
        inOrder.putIfAbsent(store.label(real) + '\0' + real, file);
    }

    /** A folder that cannot be listed fails the job, as passing over it would silently lose its rows. */
    private void search(FileEntry folder, String relativeFolder, PathPattern pattern) throws IOException {
        String real = store.realPath(folder);
        boolean skipped = (sample != null || !inOrder.isEmpty()) && excluded.test(store.label(folder.path()) + "/");
        matches += skipped ? 1 : 0;
        if (skipped || !above.add(real)) {
            return;
        }
        List<FileEntry> wanted = new ArrayList<>();
        store.search(folder.path(), relativeFolder.isEmpty() ? pattern.prefix() : "", listed -> {
            String relative = relativeFolder + listed.name();
            if (!OutputNames.isStaged(relative.substring(relative.lastIndexOf('/') + 1))
                    && (pattern.matches(relative)
                            || (listed.type() != FileEntry.Type.FILE && pattern.mayMatchBelow(relative)))) {
                wanted.add(listed);
            }
        });
        for (FileEntry listed : wanted) {
            String relative = relativeFolder + listed.name();
            FileEntry entry = store.complete(listed);
            if (entry.isFolder() && pattern.mayMatchBelow(relative) && admits(entry, relative, pattern)) {
                search(entry, relative + "/", pattern);
            } else if (entry.type() == FileEntry.Type.FILE
                    && pattern.matches(relative)
                    && admits(entry, relative, pattern)) {
                keep(entry);
                matches++;
            }
        }
        above.remove(real);
    }

    /** The file as it is now. */
    static InputFile fileAt(FileStore.Client store, String path) throws IOException {
        return new InputFile(store, entryAt(store, path));
    }

    private static FileEntry entryAt(FileStore.Client store, String path) throws IOException {
        return store.stat(path).orElseThrow(() -> new NoSuchFileException(store.label(path)));
    }
}
