package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;

/** A table as {@code verify} sees it: the columns that the rows have, in their order. */
final class TableReadBack implements ReadBack {
    private final Config config;
    private final TableLayout layout;
    private final int[] fields;

    TableReadBack(Config config, JobContext context) throws IOException {
        this.config = config;
        try (TableAccess access = new TableAccess(config, context)) {
            Table table = access.load();
            layout = TableLayout.of(table.schema(), table.spec(), config, context);
        }
        fields = IntStream.rangeClosed(0, Collections.max(layout.places()))
                .map(layout.places()::indexOf)
                .toArray();
    }

    private List<Types.NestedField> columns() {
        return IntStream.of(fields).mapToObj(layout.schema().columns()::get).toList();
    }

    @Override
    public List<Schema> schemas() {
        return List.of(
                new Schema("", columns().stream().map(IcebergTypes::describe).toList(), List.of()));
    }

    @Override
    public Writer.Task convert(State split, WriteContext context, RowSender out) {
        RecordMaker records = new RecordMaker(layout.schema(), layout.places(), context);
        RecordSender sender = new RecordSender(out);
        return batch -> {
            for (Row row : batch) {
                try {
                    sender.send(records.of(row), fields);
                } catch (DataException e) {
                    context.reject(row, e);
                }
            }
        };
    }

    @Override
    public void read(String name, TaskContext context, RowSender out) throws IOException {
        try (TableAccess access = new TableAccess(config, context)) {
            Table table = access.load();
            DataFileReader reader = new DataFileReader(access, table, layout.schema());
            reader.plan(table.newScan(), Long.MAX_VALUE).forEach(file -> reader.read(file, columns(), out));
        }
    }
}
