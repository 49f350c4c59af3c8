package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * ORC, Parquet or Avro as a writer's output, with the columns that the job declares, or else with the source's.
 *
 * @param opened those of its task's files, which come one after another and may share their buffers
 */
record ColumnarOutput(ColumnarFormat format, Config config, Map<List<Schema.Column>, ColumnarTable> opened)
        implements FileFormat.Output, FileFormat.Verifier {

    @Override
    public void check(JobContext context) {
        Optional<ColumnarTable> declared = format.declaredTable(config);
        if (declared.isPresent()) {
            CellConverter.check(declared.get().columns(), context);
        } else if (context.sourceSchemas().isEmpty()) {
            throw needsColumns("");
        } else {
            // A converter tells the engine the columns' names.
            context.sourceSchemas().forEach(source -> new CellConverter(table(source.columns()), context));
        }
    }

    private ColumnarTable table(List<Schema.Column> source) {
        return format.declaredTable(config).orElseGet(() -> {
            Set<String> names = new HashSet<>(Set.of(""));
            if (source.isEmpty()
                    || !source.stream()
                            .allMatch(column -> names.add(column.name().toLowerCase(Locale.ROOT)))) {
                throw needsColumns(", as the source's columns have no distinct names");
            }
            return format.table(
                    source.stream()
                            .map(column -> HiveType.holding(column, format.secondDigits()))
                            .toList(),
                    config);
        });
    }

    private JobException needsColumns(String cause) {
        return config.error(HiveKeys.COLUMN, format.name + " needs column, with the name and the type of each" + cause);
    }

    @Override
    public FileFormat.RowWriter open(OutputFile file, WriteContext context) throws IOException {

        return opened.computeIfAbsent(file.columns(), this::table)
                .open(
                        file.stream(),
                        HiveKeys.codec(config).toUpperCase(Locale.ROOT),
                        HiveKeys.blockSize(config),
                        context);
    }

    /** JSON has many spellings for one value, and a {@code char} loses its trailing blanks. */
    @Override
    public Optional<FileFormat.Verifier> verifier() {
        boolean exact = format.declaredTable(config).stream()
                .flatMap(table -> table.columns().stream())
                .allMatch(column -> column.children().isEmpty() && column.category() != Category.CHAR);
        return exact ? Optional.of(this) : Optional.empty();
    }

    @Override
    public List<Schema.Column> compared(List<Schema.Column> source) {
        return table(source).columns().stream()
                .map(column -> new Schema.Column(column.name(), column.kind()))
                .toList();
    }

    @Override
    public void read(InputFile file, Context context, RowSender out) throws IOException {
        format.input(config, context, true).read(file, State.EMPTY, out);
    }

    @Override
    public FileFormat.RowWriter convert(List<Schema.Column> columns, WriteContext context, RowSender out) {
        CellConverter converter = new CellConverter(table(columns), context);
        TypedValue[] values = converter.newRow();
        return batch -> batch.forEach(row -> {
            if (converter.fit(row, values, context)) {
                Stream.of(values).forEach(value -> value.addTo(out));
                out.send();
            }
        });
    }
}
