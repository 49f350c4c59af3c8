package io.dataxosgi.kit.file;

import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folder of a writer's files, for one job or task. Closing it drops the store's connection. */
record Folder(FileStore.Client store, String path) implements Closeable {
    String label() {
        return store.label(path);
    }

    String label(String name) {
        return store.label(pathOf(name));
    }

    String pathOf(String name) {
        return path + (path.isEmpty() || path.endsWith("/") ? "" : "/") + name;
    }

    List<String> list() throws IOException {
        List<String> names = new ArrayList<>();
        for (FileEntry entry : store.list(path)) {
            names.add(entry.name());
        }
        return names;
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
