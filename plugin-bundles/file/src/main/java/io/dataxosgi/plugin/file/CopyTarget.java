package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.keys.CopyKeys;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The parameters with which {@code copy} writes one file, numbered files into a folder, or a folder of partitions. */
record CopyTarget(AnyFileWriter writer, Endpoint endpoint, Context context) {
    Map<String, Object> parameters() throws Exception {
        CopyAddress address = new CopyAddress(endpoint, context);
        String location = FileUri.of(endpoint.location()).path().equals(endpoint.location())
                ? context.resolve(endpoint.location()) + (endpoint.location().endsWith("/") ? "/" : "")
                : endpoint.location();
        Map<String, Object> parameters = new LinkedHashMap<>(Map.of("path", location));
        parameters.putAll(address.storeKeys());
        if (endpoint.option("mirror").isPresent()) {
            return ofChangeLogs(address, parameters);
        }
        List<String> partitionBy = endpoint.names("partition-by");
        Optional<String> maxFileSize = endpoint.option("max-file-size");
        boolean divided = !partitionBy.isEmpty() || maxFileSize.isPresent();
        Config config = endpoint.config(parameters);
        try (FileStore.Client store = writer.client(config, context)) {
            String path = FileUri.of(location).path();
            Optional<FileEntry> found = store.stat(path);
            boolean folder = divided
                    || path.endsWith("/")
                    || found.filter(FileEntry::isFolder).isPresent();
            String extension = CopyKeys.extension(location.replaceFirst("/+$", ""));
            String word = formatOf(address, extension, folder);
            String name = endpoint.option("table")
                    .orElse(endpoint.sourceName().isEmpty() ? "rows" : endpoint.sourceName())
                    // Readers pass over such names.
                    .replaceFirst("^[._]+(?=.)", "");
            FileFormat format = address.format(word, "--format");
            parameters.put(FileUri.FILE_FORMAT.name(), CopyAddress.formatName(word));
            parameters.putAll(format.copyTo(endpoint));
            String ending =
                    "." + word.toLowerCase(Locale.ROOT) + CopyKeys.endingOf(endpoint.config(parameters), format);
            if (folder && partitionBy.isEmpty()) {
                refuseOtherLayout(
                        store,
                        path,
                        Pattern.quote(name) + (divided ? "_\\d+" : "__[0-9a-f_]{36}") + Pattern.quote(ending));
            }
            if (divided) {
                parameters.putAll(Map.of("fileName", partitionBy.isEmpty() ? name : "part", "suffix", ending));
                parameters.put(PartitionKeys.PARTITION_BY.name(), partitionBy);
                maxFileSize.ifPresent(size -> parameters.put(PartitionKeys.MAX_FILE_SIZE.name(), size));
            } else if (folder) {
                refuseIfThere(
                        store, path.replaceFirst("/*$", "/") + name + "_0" + ending, ", or add files with --append");
                parameters.putAll(new TreeMap<>(Map.of("fileName", name + ending, "naming", "numbered", "suffix", "")));
            } else {
                toOneFile(store, location, parameters);
            }
            parameters.put("writeMode", writeMode(!partitionBy.isEmpty()));
            if (!divided
                    && !format.output(endpoint.config(parameters))
                            .map(FileFormat.Output::hasParts)
                            .orElse(true)) {
                endpoint.useOneChannel();
            }
        } catch (IOException e) {
            throw writer.failure(config, "cannot write to", e);
        }
        return parameters;
    }

    private Map<String, Object> ofChangeLogs(CopyAddress address, Map<String, Object> parameters) {
        if (!endpoint.location().endsWith("/") && endpoint.option("format").isEmpty()) {
            throw new JobException(
                    "a mirror writes a database, or change logs into a folder; end that with /, or for SQLite write sqlite:"
                            + endpoint.location());
        }
        String word = endpoint.option("format").orElse("jsonl");
        parameters.put(FileUri.FILE_FORMAT.name(), CopyAddress.formatName(word));
        parameters.putAll(address.format(word, "--format").copyTo(endpoint));
        parameters.putAll(new TreeMap<>(Map.of("fileName", "{schema}.{table}", "writeMode", "append")));
        return parameters;
    }

    /** A name that ends in {@code .txt} says too little to outrank {@code --format}. */
    private String formatOf(CopyAddress address, String extension, boolean folder) {
        Optional<String> named = endpoint.option("to-format");
        if (named.isEmpty() && (extension.isEmpty() || extension.equals("txt") || !address.isFormat(extension))) {
            named = endpoint.option("format");
        }
        if (named.isEmpty() && extension.isEmpty() && !folder) {
            throw new JobException(endpoint.location()
                    + " has no extension that names a format; give --format, or for a folder end it with /");
        }
        return named.orElseGet(
                () -> folder && (extension.isEmpty() || !address.isFormat(extension)) ? "csv" : extension);
    }

    private void toOneFile(FileStore.Client store, String location, Map<String, Object> parameters) throws IOException {
        if (endpoint.existing() == Endpoint.Existing.APPEND) {
            throw new JobException("a file is written whole, so --append needs a folder; end the target with /");
        }
        refuseIfThere(store, FileUri.of(location).path(), "");
        int slash = location.lastIndexOf('/');
        parameters.put("path", location.substring(0, Math.max(1, slash)));
        parameters.putAll(
                new TreeMap<>(Map.of("fileName", location.substring(slash + 1), "naming", "single", "suffix", "")));
    }

    /** Rows that an earlier copy has laid out in another way would be neither noticed nor replaced. */
    private void refuseOtherLayout(FileStore.Client store, String folder, String otherNames) throws IOException {
        for (FileEntry entry : store.list(folder)) {
            if (PartitionPath.isFolder(entry.name()) && store.complete(entry).isFolder()) {
                throw new JobException(
                        store.label(entry.path()) + " is a partition; give --partition-by, or write to another folder");
            }
            if (endpoint.existing() != Endpoint.Existing.APPEND && entry.name().matches(otherNames)) {
                throw new JobException(store.label(entry.path()) + " is from a copy with"
                        + (endpoint.option("max-file-size").isPresent() ? "out" : "")
                        + " --max-file-size; give that option as it did, or remove its files");
            }
        }
    }

    private void refuseIfThere(FileStore.Client store, String path, String otherWay) throws IOException {
        if (endpoint.existing() == Endpoint.Existing.REFUSE && store.stat(path).isPresent()) {
            throw new JobException(store.label(path) + " exists already; replace it with --replace" + otherWay);
        }
    }

    private String writeMode(boolean partitioned) {
        return switch (endpoint.existing()) {
            case REFUSE -> "nonConflict";
            case APPEND -> "append";
            case REPLACE ->
                !partitioned
                        ? "truncate"
                        : endpoint.option("replace-partitions").isPresent() ? "replacePartitions" : "replace";
        };
    }
}
