package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a task must know of a column, and can learn neither from its cells nor from a staging table.
 *
 * @param padded whether the source fills its texts with blanks
 * @param bits the least number of bits in each of the source's values; 0 if they are no bits
 * @param replacesNull whether the target would store a value of its own for null
 * @param exactKey whether it is a text of the source's key, by the rules of another kind of database
 */
public record ColumnFacts(boolean padded, int bits, boolean replacesNull, boolean exactKey) {
    public static final ColumnFacts NONE = new ColumnFacts(false, 0, false, false);

    /** For each of a target's columns, unless none has any. What the sources do not agree on is not known. */
    public static List<ColumnFacts> of(Session session, InsertTarget target, List<Schema> sources, String reader)
            throws SQLException {
        Dialect dialect = session.dialect();
        List<String> filling = dialect.rules().fillingNulls(session, target);
        boolean foreign = !reader.equalsIgnoreCase(dialect.name() + "reader");
        List<ColumnFacts> facts = new ArrayList<>();
        for (Column column : target.columns()) {
            int index = facts.size();
            boolean replacesNull = dialect.replacesNull(column) || filling.contains(column.name());
            boolean exact = foreign && dialect.kind(column) == Kind.TEXT;
            List<ColumnFacts> each = sources.stream()
                    .map(source -> of(
                            target.written(source.columns()).get(index),
                            replacesNull,
                            exact ? source.key() : List.of()))
                    .distinct()
                    .toList();
            facts.add(each.size() == 1 ? each.get(0) : new ColumnFacts(false, 0, replacesNull, false));
        }
        return facts.stream().allMatch(NONE::equals) ? List.of() : facts;
    }

    private static ColumnFacts of(Schema.Column source, boolean replacesNull, List<String> key) {

        return new ColumnFacts(
                TableDdl.isPadded(source),
                source.type().equals("varbit") ? 1 : TableDdl.bits(source),
                replacesNull,
                source.kind() == Kind.TEXT && key.contains(source.name()));
    }

    public static ColumnFacts of(State state) {
        return new ColumnFacts(
                state.flag("padded"), (int) state.number("bits"), state.flag("replacesNull"), state.flag("exactKey"));
    }

    public State state() {
        return State.EMPTY
                .with("padded", padded)
                .with("bits", bits)
                .with("replacesNull", replacesNull)
                .with("exactKey", exactKey);
    }
}
