package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema.Column;
import java.util.Collections;
import java.util.List;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;

/**
 * The version of a table that a load writes, whatever is altered meanwhile.
 *
 * @param places for each column, its place in the rows, or -1
 */
record TableLayout(Schema schema, PartitionSpec spec, List<Integer> places) {
    /** Fails if the table cannot take the reader's rows. */
    static TableLayout of(Schema schema, PartitionSpec spec, Config config, JobContext context) {
        List<String> names =
                schema.columns().stream().map(Types.NestedField::name).toList();
        List<Integer> places = CatalogKeys.placesInRows(
                names, sourceColumns(config, context).stream().map(Column::name).toList(), config);
        for (int field = 0; field < names.size(); field++) {
            Types.NestedField column = schema.columns().get(field);
            if (places.get(field) < 0 && (column.isRequired() || column.writeDefault() != null)) {
                throw config.error(
                        CatalogKeys.WRITTEN_COLUMNS,
                        column.name() + " is required or has a default, so it cannot get NULL; give it a value");
            }
        }
        CellConverter.check(RecordMaker.typesOfRows(schema, places), context);
        return new TableLayout(schema, spec, places);
    }

    static List<Column> sourceColumns(Config config, JobContext context) {
        if (context.sourceSchemas().stream()
                        .map(source ->
                                source.columns().stream().map(Column::name).toList())
                        .distinct()
                        .count()
                > 1) {
            throw config.error(
                    TableAccess.TABLE, "the reader's tables differ in their columns; give each a job of its own");
        }
        return context.sourceSchemas().isEmpty()
                ? List.of()
                : context.sourceSchemas().get(0).columns();
    }

    static TableLayout in(State split, Table table) {
        Schema schema = table.schemas().get((int) split.number("schemaId"));
        PartitionSpec spec = table.specs().get((int) split.number("specId"));
        if (schema == null || spec == null) {
            throw new JobException(table.name() + " was made anew since the load began; run the job with --restart");
        }
        return new TableLayout(
                schema,
                spec,
                split.list("places", Long.class).stream().map(Long::intValue).toList());
    }

    List<Split> splits(int count) {
        return Collections.nCopies(
                count,
                Split.of(State.EMPTY
                        .with("schemaId", schema.schemaId())
                        .with("specId", spec.specId())
                        .with("places", places)));
    }
}
