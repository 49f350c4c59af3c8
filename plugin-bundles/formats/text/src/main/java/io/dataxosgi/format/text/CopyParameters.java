package io.dataxosgi.format.text;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.CopyKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.column.InferredColumns;
import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The parameters with which {@code copy} reads or writes CSV with a header, in which an empty field is null. */
record CopyParameters(Endpoint endpoint) {

    /** Reads the files to their ends, so that no late value meets a type that is too narrow. */
    Map<String, Object> forReader(List<InputFile> files, Context context) throws IOException {
        Map<String, Object> parameters = shared(files.get(0).label());
        CopyOptions options = new CopyOptions(endpoint);
        TableStart start = findStart(files, new TextInput(endpoint.config(parameters), false, context));
        addLayout(start, options, parameters);
        TextInput input = new TextInput(endpoint.config(parameters), false, context);
        ColumnInference inference = new ColumnInference(options, start, endpoint.targetColumns());
        for (InputFile file : files) {
            input.scan(file, inference::read);
        }
        List<Map<String, Object>> columns = inference.columns();
        parameters.put("column", columns);
        if (inference.goesByName()) {
            parameters.put(ColumnKeys.BY_NAME.name(), true);
        }
        endpoint.note("Inferred: delimiter " + Settings.show(start.delimiter())
                + (options.hasHeader() ? ", header in line " + (start.skipLines() + 1) : ", no header") + "; "
                + InferredColumns.of(columns, inference.remarks()));
        // The inference has looked closer than the reader would.
        parameters.put("trustSettings", true);
        return parameters;
    }

    private TableStart findStart(List<InputFile> files, TextInput input) throws IOException {
        for (InputFile file : files) {
            byte[] head = input.head(file, TableStart.HEAD_SIZE);
            Optional<TableStart> start =
                    TableStart.find(file.label(), head, delimiter(file.label()), new CopyOptions(endpoint));
            if (start.isPresent()) {
                return start.get();
            }
        }
        throw new JobException(endpoint.location() + " is empty; copy needs a header that names the columns");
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
        Map<String, Object> parameters = shared(endpoint.location());
        parameters.put("sourceHeader", true);
        parameters.put("byteEncoding", "hex");
        parameters.put("withOffset", true);
        return parameters;
    }

    private Map<String, Object> shared(String name) {
        Map<String, Object> parameters = CopyKeys.ofStreams(endpoint, name);
        parameters.put("fieldDelimiter", delimiter(name));
        parameters.put("nullFormat", new CopyOptions(endpoint).nullFormat());
        return parameters;
    }

    /** The delimiter that the command names, or else the file's extension. */
    private String delimiter(String name) {
        String named =
                endpoint.option("delimiter").orElse(CopyKeys.extension(name).equals("tsv") ? "\t" : ",");

        String single = named.equals("\\t") ? "\t" : named;
        if (single.codePointCount(0, single.length()) != 1 || single.equals("\"")) {
            throw new JobException("--delimiter takes one character that is no quote, or \\t for a tab");
        }
        return single;
    }
}
