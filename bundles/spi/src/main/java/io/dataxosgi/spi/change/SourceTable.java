package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A table whose changes follow.
 *
 * @param schema its key tells each row from all others at any moment; with none, a row is known by all of its cells
 * @param namespace the schema that it is in, without quotes; empty if the source has none
 * @param neverSent the columns that the source computes, and leaves out of its changes
 */
public record SourceTable(
        Schema schema, String namespace, Start start, List<String> neverSent, List<Cascade> cascades) {
    /** What the target needs before the table's first change. */
    public enum Start {
        GOES_ON,
        /** The table has gained or widened columns. */
        EXTENDED,
        /** It may have, and all of its rows come again, after a {@link Operation#TRUNCATE}. */
        REFILLED,
        /** The same, in whatever shape it has now. */
        REBUILT,
        /** The stream has never had it, so a table of that name is somebody else's. */
        NEW
    }

    public SourceTable with(Schema other) {
        return new SourceTable(other, namespace, start, neverSent, cascades);
    }

    /**
     * By each table, a name in which <code>{table}</code> and <code>{schema}</code> stand for its own.
     *
     * @param escape makes a part of a name of the source's text
     * @throws JobException if two would have the same
     */
    public static Map<String, String> named(List<SourceTable> tables, String template, UnaryOperator<String> escape) {
        Map<String, String> names = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (SourceTable table : tables) {
            String name = template.replace("{schema}.", table.namespace.isEmpty() ? "" : "{schema}.")
                    .replace("{schema}", escape.apply(table.namespace))
                    .replace("{table}", escape.apply(table.schema.name()));
            if (!taken.add(name)) {
                throw new JobException("several tables would go to " + name
                        + "; put {schema} and {table} into that name, or leave one out");
            }
            names.put(table.schema.table(), name);
        }
        return names;
    }
}
