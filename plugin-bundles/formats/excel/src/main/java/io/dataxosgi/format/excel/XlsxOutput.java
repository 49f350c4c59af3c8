package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.columnar.ColumnarInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A workbook of one sheet as a writer's output, with a header. */
record XlsxOutput(Config config) implements FileFormat.Output, FileFormat.Verifier {
    static final Parameter<List<String>> HEADER = Parameter.text(
                    "header", "The names of the columns. By default, the source's.")
            .list()
            .orElse(List.of());

    static void validate(Config config, Validation validation) {
        if (!sheetName(config).matches("(?!')[^\\p{Cntrl}\\\\/?*:\\[\\]]+(?<!')")
                || sheetName(config).length() > 31) {
            validation.error(
                    config.place(ExcelFormat.SHEET),
                    "Excel takes 1 to 31 characters, none of \\ / ? * : [ ], and no apostrophe at an end");
        }
    }

    private static String sheetName(Config config) {
        return config.find(ExcelFormat.SHEET).orElse("Sheet1");
    }

    /** Tells the engine the columns' names. */
    @Override
    public void check(JobContext context) {
        List<Schema.Column> columns = columns(context.sourceSchemas().stream()
                .findFirst()
                .map(Schema::columns)
                .orElse(List.of()));
        IntStream.range(0, columns.size())
                .forEach(index -> context.rounding(index, columns.get(index).name()));
    }

    @Override
    public List<Schema.Column> columns(List<Schema.Column> source) {
        List<String> names = config.get(HEADER).isEmpty()
                ? source.stream().map(Schema.Column::name).toList()
                : config.get(HEADER);
        if (names.isEmpty() || names.contains("")) {
            throw config.error(HEADER, "the names of the source's columns are not known; list them in header");
        }
        if (names.size() > Sheet.MOST_COLUMNS) {
            throw config.error(
                    HEADER,
                    "a sheet holds at most 16,384 columns, not " + names.size() + "; choose fewer, or another format");
        }
        return names.stream().map(name -> new Schema.Column(name, Kind.TEXT)).toList();
    }

    @Override
    public FileFormat.RowWriter open(OutputFile file, WriteContext context) throws IOException {
        return new XlsxRowWriter(file, sheetName(config), context);
    }

    @Override
    public Optional<FileFormat.Verifier> verifier() {
        return Optional.of(this);
    }

    @Override
    public List<Schema.Column> compared(List<Schema.Column> source) {
        return columns(source);
    }

    @Override
    public void read(InputFile file, Context context, RowSender out) throws IOException {
        new ColumnarInput("xlsx", opened -> new SheetTable(opened, config), config, context, true)
                .read(file, State.EMPTY, out);
    }

    @Override
    public FileFormat.RowWriter convert(List<Schema.Column> columns, WriteContext context, RowSender out) {
        CellFitter fitter = new CellFitter(columns, context);
        return batch -> batch.forEach(row -> {
            if (fitter.fit(row)) {
                Stream.of(fitter.values).forEach(value -> value.addTo(out));
                out.send();
            }
        });
    }
}
