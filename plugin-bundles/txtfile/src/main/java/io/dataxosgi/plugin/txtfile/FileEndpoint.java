package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.kit.file.LocalSource;
import io.dataxosgi.kit.file.Source;
import io.dataxosgi.kit.file.SourceFile;
import io.dataxosgi.kit.text.ColumnGuess;
import io.dataxosgi.kit.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The parameters with which {@code copy} reads or writes CSV with a header, in which an empty field is null. */
record FileEndpoint(Endpoint endpoint, Context context) {
    static final List<String> SERVED =
            List.of(".csv", ".tsv", ".txt", ".csv.gz", ".tsv.gz", ".csv.bz2", ".csv.zip", "/");

    private static final Map<String, String> COMPRESSIONS = Map.of("gz", "gzip", "bz2", "bzip2", "zip", "zip");

    /** Reads the files to their ends, so that no late value meets a type that is too narrow. */
    Map<String, Object> forReader(TxtFileReader reader) {
        Map<String, Object> parameters = new LinkedHashMap<>(Map.of("path", List.of(endpoint.address())));
        addFormat(parameters);
        parameters.put("skipHeader", true);
        parameters.put("quotedNull", false);
        parameters.put("csvReaderConfig", Map.of("trimWhitespace", false));
        Config config = endpoint.config(parameters);
        TextInput input = new TextInput(config, context);
        ColumnGuess guess = new ColumnGuess();
        Source source = new LocalSource(context);
        for (SourceFile file : reader.find(source, config, context)) {
            if (file.isPipe()) {
                throw new JobException(
                        file.label() + " is a pipe, and copy reads its source twice; save it to a file first");
            }
            try (InputStream in = source.open(file, 0)) {
                input.survey(file.label(), in, guess);
            } catch (IOException e) {
                throw new JobException("cannot read " + FileFaults.describe(e), e);
            }
        }
        if (guess.columns().isEmpty()) {
            throw new JobException(endpoint.address() + " is empty; copy needs a header that names the columns");
        }
        parameters.put("column", guess.columns());
        return parameters;
    }

    Map<String, Object> forWriter() {
        Path target = context.resolve(endpoint.address());
        boolean folder = endpoint.address().endsWith("/") || Files.isDirectory(target);
        String name = endpoint.option("table").orElse(endpoint.sourceName().isEmpty() ? "rows" : endpoint.sourceName());
        Path first = folder ? target.resolve(name + "_0.csv") : target;
        if (endpoint.existing() == Endpoint.Existing.REFUSE && Files.exists(first)) {
            throw new JobException(first + " exists already; replace it with --replace"
                    + (folder ? ", or add files with --append" : ""));
        }
        if (endpoint.existing() == Endpoint.Existing.APPEND && !folder) {
            throw new JobException("a file is written whole, so --append needs a folder; end the target with /");
        }
        Map<String, Object> parameters = new LinkedHashMap<>();
        parameters.put("path", String.valueOf(first.getParent()));
        parameters.put("fileName", folder ? name + ".csv" : String.valueOf(target.getFileName()));
        parameters.put("naming", folder ? "numbered" : "single");
        parameters.put(
                "writeMode",
                switch (endpoint.existing()) {
                    case REFUSE -> "nonConflict";
                    case APPEND -> "append";
                    case REPLACE -> "truncate";
                });
        parameters.put("fileFormat", "csv");
        addFormat(parameters);
        parameters.put("sourceHeader", true);
        parameters.put("byteEncoding", "base64");
        return parameters;
    }

    private void addFormat(Map<String, Object> parameters) {
        String address = endpoint.address().toLowerCase(Locale.ROOT);
        String delimiter = endpoint.option("delimiter").orElse(address.matches(".*\\.tsv(\\.gz)?") ? "\t" : ",");
        String encoding = endpoint.option("encoding").orElse("UTF-8");
        if (!encoding.equals("UTF-8")
                && Charset.availableCharsets().values().stream()
                        .noneMatch(known -> known.name().equalsIgnoreCase(encoding)
                                || known.aliases().stream().anyMatch(encoding::equalsIgnoreCase))) {
            throw new JobException(
                    "--encoding " + encoding + " is unknown; use a name such as UTF-8, GBK or windows-1252");
        }
        String single = delimiter.equals("\\t") ? "\t" : delimiter;
        if (single.codePointCount(0, single.length()) != 1 || single.equals("\"")) {
            throw new JobException("--delimiter takes one character that is no quote, or \\t for a tab");
        }
        parameters.put("fieldDelimiter", single);
        parameters.put("encoding", encoding);
        parameters.put("nullFormat", "");
        Optional.ofNullable(COMPRESSIONS.get(address.substring(address.lastIndexOf('.') + 1)))
                .ifPresent(compression -> parameters.put("compress", compression));
    }
}
