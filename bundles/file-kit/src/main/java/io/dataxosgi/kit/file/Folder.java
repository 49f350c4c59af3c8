package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The folder of a writer's files, for one job or task. Closing it drops the store's connection. */
record Folder(FileStore.Client store, String path) implements Closeable {
    String label() {
        return store.label(path);
    }

    String label(String name) {
        return store.label(pathOf(name));
    }

    String pathOf(String name) {
        return path + (name.isEmpty() || path.isEmpty() || path.endsWith("/") ? "" : "/") + name;
    }

    List<String> list() throws IOException {
        List<String> names = new ArrayList<>();
        for (FileEntry entry : store.list(path)) {
            names.add(entry.name());
        }
        return names;
    }

    /** The files in its partitions, by their paths from here. As in Hive, names that start with . or _ do not count. */
    List<String> listPartitions() throws IOException {
        List<String> files = new ArrayList<>();
        if (store.stat(path).isPresent()) {
            addFiles("", files);
        }
        return files;
    }

    /** The same for the files that lie in it directly. */
    List<String> listFiles() throws IOException {
        List<String> files = new ArrayList<>();
        for (FileEntry listed : store.list(path)) {
            if (!HiveFileFinder.isHidden(listed.name()) && !isFolder(listed)) {
                files.add(listed.name());
            }
        }
        return files;
    }

    private void addFiles(String folders, List<String> files) throws IOException {
        List<FileEntry> entries = new ArrayList<>();
        store.search(pathOf(folders), "", entries::add);
        for (FileEntry listed : entries) {
            String relative = folders + listed.name();
            String[] names = relative.split("/");
            // Hive puts the parts of a union into folders of their own.
            boolean ofTable = PartitionPath.isFolder(names[0]) || names[0].startsWith("HIVE_UNION_SUBDIR_");
            if (!ofTable || Stream.of(names).anyMatch(HiveFileFinder::isHidden)) {
                continue;
            }
            if (isFolder(listed)) {
                addFiles(relative + "/", files);
            } else if (names.length > 1) {
                files.add(relative);
            }
        }
    }

    private boolean isFolder(FileEntry listed) throws IOException {
        return (listed.type() == FileEntry.Type.UNKNOWN ? store.complete(listed) : listed).isFolder();
    }

    /** The folders of a file's path from here, with a slash after each. */
    static String foldersOf(String file) {
        return file.substring(0, file.lastIndexOf('/') + 1);
    }

    /** Each folder on the way to these files, before those above it, and last this one as the empty text. */
    static Set<String> leadingTo(Collection<String> files) {
        Set<String> all = new TreeSet<>(Comparator.reverseOrder());
        all.add("");
        for (String file : files) {
            for (int slash = file.indexOf('/'); slash >= 0; slash = file.indexOf('/', slash + 1)) {
                all.add(file.substring(0, slash));
            }
        }
        return all;
    }

    /** -1 if there is no such file. */
    long size(String name) throws IOException {
        Optional<FileEntry> entry = store.stat(pathOf(name));
        return entry.isEmpty() || entry.get().isFolder() ? -1 : entry.get().size();
    }

    InputFile file(String name) throws IOException {
        return FileFinder.fileAt(store, pathOf(name));
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
