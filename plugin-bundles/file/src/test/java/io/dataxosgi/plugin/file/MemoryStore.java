package io.dataxosgi.plugin.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;

/** A third party's store, with only the methods that are required. Its folders are what its paths share. */
final class MemoryStore implements FileStore, FileStore.Client {
    private static final Parameter<String> TOKEN =
            Parameter.text("token", "Lets the job in.").required().secret();

    private final Map<String, byte[]> files = new ConcurrentSkipListMap<>();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Files in memory.", TOKEN);
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        context.warn("logged in to " + authority + " with " + config.get(TOKEN));
        return this;
    }

    @Override
    public String label(String path) {
        return "mem://" + path;
    }

    @Override
    public Optional<FileEntry> stat(String path) {
        byte[] content = files.get(path);
        return content == null
                ? list(path).stream().findAny().map(any -> FileEntry.folder(path))
                : Optional.of(FileEntry.file(path, content.length, Integer.toString(Arrays.hashCode(content))));
    }

    @Override
    public List<FileEntry> list(String folder) {
        String start = folder.endsWith("/") ? folder : folder + "/";
        return files.keySet().stream()
                .filter(path -> path.startsWith(start))
                .map(path -> start + path.substring(start.length()).replaceFirst("/.*", ""))
                .distinct()
                .flatMap(path -> stat(path).stream())
                .toList();
    }

    @Override
    public InputStream open(FileEntry file, long offset) {
        return new ByteArrayInputStream(files.get(file.path()), (int) offset, (int) file.size());
    }

    @Override
    public Draft create(String path) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        return new Draft() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                content.write(bytes, offset, length);
            }

            @Override
            public void seal() {
                files.put(path, content.toByteArray());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void rename(String from, String to) {
        files.put(to, files.remove(from));
    }

    @Override
    public void delete(String path) {
        files.remove(path);
    }
}
