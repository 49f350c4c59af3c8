package io.dataxosgi.format.text;

import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The parameters with which {@code copy} reads or writes CSV with a header, in which an empty field is null. */
record CopyParameters(Endpoint endpoint) {

    private static final Map<String, String> COMPRESSIONS = Map.of("gz", "gzip", "bz2", "bzip2", "zip", "zip");

    /** Reads the files to their ends, so that no late value meets a type that is too narrow. */
    Map<String, Object> forReader(List<InputFile> files, Context context) throws IOException {
        Map<String, Object> parameters = shared();
        CopyOptions options = new CopyOptions(endpoint);
        TableStart start = findStart(files, new TextInput(endpoint.config(parameters), false, context));
        addLayout(start, options, parameters);
        TextInput input = new TextInput(endpoint.config(parameters), false, context);
        ColumnInference inference = new ColumnInference(options, start, endpoint.targetColumns());
        for (InputFile file : files) {
            input.scan(file, inference::read);
        }
        parameters.put("column", inference.columns());
        // The inference has looked closer than the reader would.
        parameters.put("trustSettings", true);
        return parameters;
    }

    private TableStart findStart(List<InputFile> files, TextInput input) throws IOException {
        for (InputFile file : files) {
            byte[] head = input.head(file, TableStart.HEAD_SIZE);
            Optional<TableStart> start = TableStart.find(file.label(), head, delimiter(), new CopyOptions(endpoint));
            if (start.isPresent()) {
                return start.get();
            }
        }
        throw new JobException(endpoint.address() + " is empty; copy needs a header that names the columns");
    }

    /** In a table of one column, an empty line is what a row of bare delimiters is in others. */
    private static void addLayout(TableStart start, CopyOptions options, Map<String, Object> parameters) {
        boolean skipsBlank = options.skipsBlankRows(start).orElse(false);
        parameters.put("fieldDelimiter", start.delimiter());
        parameters.put("skipLines", start.skipLines());
        parameters.put("skipHeader", options.hasHeader());
        parameters.put("skipBlankRows", skipsBlank);
        parameters.put("quotedNull", false);
        parameters.put(
                "csvReaderConfig",
                new TreeMap<>(
                        Map.of("trimWhitespace", start.padded(), "skipEmptyRecords", skipsBlank || start.width() > 1)));
    }

    Map<String, Object> forWriter() {
        Map<String, Object> parameters = shared();
        parameters.put("sourceHeader", true);
        parameters.put("byteEncoding", "hex");
        parameters.put("withOffset", true);
        return parameters;
    }

    private Map<String, Object> shared() {
        String address = endpoint.address().toLowerCase(Locale.ROOT);
        String encoding = endpoint.option("encoding").orElse("UTF-8");
        if (!encoding.equals("UTF-8")
                && Charset.availableCharsets().values().stream()
                        .noneMatch(known -> known.name().equalsIgnoreCase(encoding)
                                || known.aliases().stream().anyMatch(encoding::equalsIgnoreCase))) {
            throw new JobException(
                    "--encoding " + encoding + " is unknown; use a name such as UTF-8, GBK or windows-1252");
        }
        Map<String, Object> parameters = new LinkedHashMap<>();
        parameters.put("fieldDelimiter", delimiter());
        parameters.put("encoding", encoding);
        parameters.put("nullFormat", new CopyOptions(endpoint).nullFormat());
        Optional.ofNullable(COMPRESSIONS.get(address.substring(address.lastIndexOf('.') + 1)))
                .ifPresent(compression -> parameters.put("compress", compression));
        return parameters;
    }

    /** The delimiter that the command names, or else the file's extension. */
    private String delimiter() {
        String named =
                endpoint.option("delimiter").orElse(endpoint.address().matches("(?is).*\\.tsv(\\.gz)?") ? "\t" : ",");
        String single = named.equals("\\t") ? "\t" : named;
        if (single.codePointCount(0, single.length()) != 1 || single.equals("\"")) {
            throw new JobException("--delimiter takes one character that is no quote, or \\t for a tab");
        }
        return single;
    }
}
