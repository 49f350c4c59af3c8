package io.dataxosgi.kit.jdbc.mirror;

import io.dataxosgi.kit.jdbc.changes.FollowedTable;
import io.dataxosgi.kit.jdbc.changes.TableFacts;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a mirror's position says of one table.
 *
 * @param statement the one that has changed it just before the position; may be empty
 * @param start {@code GOES_ON}, unless the target's table is not whole
 */
record MirroredTable(FollowedTable followed, String statement, SourceTable.Start start) {
    private static final int FORMAT = 1;

    MirroredTable(Schema schema, TableFacts facts, SourceTable.Start start) {
        this(new FollowedTable(schema, facts, Map.of()), "", start);
    }

    String name() {
        return followed.name();
    }

    Schema schema() {
        return followed.schema();
    }

    TableFacts facts() {
        return followed.facts();
    }

    boolean isCopied() {
        return start != SourceTable.Start.GOES_ON && start != SourceTable.Start.EXTENDED;
    }

    boolean isPartition() {
        return !facts().whole().equals(name());
    }

    MirroredTable starting(SourceTable.Start other) {
        return new MirroredTable(followed, statement, other);
    }

    /** Without its quotes, for the user. */
    static String label(String table) {
        return String.join(".", TableNames.parts(table));
    }

    static State stateOf(Collection<MirroredTable> tables) {
        return State.of(FORMAT)
                .with("tables", tables.stream().map(MirroredTable::state).toList());
    }

    private State state() {
        Map<String, Object> fills = new HashMap<>();
        followed.fills()
                .forEach((column, value) -> fills.put(column, value.stream().toList()));
        return new State(
                FORMAT,
                Map.of(
                        "table", name(),
                        "columns",
                                schema().columns().stream()
                                        .map(column -> List.of(
                                                column.name(),
                                                column.kind().name(),
                                                column.size(),
                                                column.scale(),
                                                column.nullable(),
                                                column.type()))
                                        .toList(),
                        "facts", facts().state(),
                        "fills", new State(FORMAT, fills),
                        "statement", statement,
                        "start", start.name()));
    }

    /** By their names. */
    static Map<String, MirroredTable> allOf(State state) {
        if (state.format() > FORMAT) {
            throw new JobException("the mirror's position has format " + state.format()
                    + ", and this reader reads up to format " + FORMAT + "; deploy the version that wrote it");
        }
        Map<String, MirroredTable> tables = new LinkedHashMap<>();
        for (State each : state.has("tables") ? state.list("tables", State.class) : List.<State>of()) {
            tables.put(each.text("table"), of(each));
        }
        return tables;
    }

    private static MirroredTable of(State state) {
        TableFacts facts = TableFacts.of(state.state("facts"));
        List<Schema.Column> columns = new ArrayList<>();
        for (List<?> parts : state.list("columns", List.class)) {
            columns.add(new Schema.Column(
                    (String) parts.get(0),
                    Kind.valueOf((String) parts.get(1)),
                    ((Long) parts.get(2)).intValue(),
                    ((Long) parts.get(3)).intValue(),
                    (Boolean) parts.get(4),
                    (String) parts.get(5)));
        }
        Map<String, Optional<String>> fills = new HashMap<>();
        State stored = state.state("fills");
        stored.values()
                .keySet()
                .forEach(column -> fills.put(
                        column, stored.list(column, String.class).stream().findFirst()));
        String table = state.text("table");
        Schema schema = new Schema(table, TableNames.unqualified(table), columns, facts.key());
        return new MirroredTable(
                new FollowedTable(schema, facts, fills),
                state.text("statement"),
                SourceTable.Start.valueOf(state.text("start")));
    }
}
