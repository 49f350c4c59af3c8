package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** The machine's own files. A file's id is its URI, which unlike a path's text keeps a name that the locale cannot spell. */
public final class LocalSource implements Source {
    public static final Parameter<List<String>> PATH = Parameter.text(
                    "path", "Files, folders (read with their subfolders) or patterns with * and ?.")
            .location()
            .list()
            .required();

    private final Context context;

    public LocalSource(Context context) {
        this.context = context;
    }

    public static void validate(Config config, Validation validation) {
        if (config.get(PATH).stream().anyMatch(String::isBlank)) {
            validation.error(config.place(PATH), "a path is empty; write \".\" for the working folder");
        }
    }

    @Override
    public Collection<SourceFile> find(List<String> paths, Consumer<String> unmatched) throws IOException {
        SourceFiles found = new SourceFiles(context);
        for (String path : paths) {
            if (!found.add(path)) {
                unmatched.accept(context.resolve(path).toString());
            }
        }
        List<SourceFile> files = new ArrayList<>();
        for (Path file : found.files()) {
            files.add(describe(file.toUri().toString()));
        }
        return files;
    }

    @Override
    public SourceFile describe(String id) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path(id), BasicFileAttributes.class);
        String stamp = attributes.isRegularFile() ? attributes.size() + " " + attributes.lastModifiedTime() : "";
        return new SourceFile(id, label(id), attributes.size(), stamp);
    }

    @Override
    public String label(String id) {
        return path(id).toString();
    }

    @Override
    public InputStream open(SourceFile file, long offset) throws IOException {
        InputStream in = offset == 0
                ? Files.newInputStream(path(file.id()))
                : Channels.newInputStream(FileChannel.open(path(file.id())).position(offset));
        Context.Registration cancel = context.onCancel(in);
        return new FilterInputStream(in) {
            @Override
            public void close() throws IOException {
                cancel.close();
                super.close();
            }
        };
    }

    @Override
    public int probes() {
        return Integer.MAX_VALUE;
    }

    private static Path path(String id) {
        return Path.of(URI.create(id));
    }
}
