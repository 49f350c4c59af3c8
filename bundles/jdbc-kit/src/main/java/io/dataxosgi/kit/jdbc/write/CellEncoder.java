package io.dataxosgi.kit.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts the cells of one column, unless the target would change one and the job does not allow that. */
final class CellEncoder {
    private static final Set<Kind> NUMBERS = Set.of(Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);

    private final Context context;
    private final String name;
    private final Encoder encoder;
    private final Capacity capacity;
    private final boolean emptyIsNull;
    private final boolean replacesNull;
    private final boolean direct;
    private int cell;
    private @Nullable Rounding rounding;

    private CellEncoder(
            Session session, WriterSplit assignment, int index, Column column, Encoder encoder, Capacity capacity) {
        Kind kind = session.dialect().kind(column);
        ColumnFacts facts = assignment.facts(index);
        context = session.context();
        name = assignment.columns().get(index);
        direct = facts.bits() == 0;
        this.encoder = direct ? encoder : BitEncoder.fromBits(facts.bits(), encoder, column, kind, capacity);
        this.capacity = !direct ? Capacity.ANY : facts.padded() ? capacity.forPaddedTexts() : capacity;
        emptyIsNull = direct && assignment.database().config().get(JdbcWriter.EMPTY_AS_NULL) && NUMBERS.contains(kind);
        replacesNull = facts.replacesNull();
    }

    /** For the first columns of the table that a task writes, which may stand in for its destination. */
    static List<CellEncoder> all(Session session, InsertTarget table, WriterSplit assignment) throws SQLException {
        Dialect dialect = session.dialect();
        List<Column> columns = table.columns().subList(0, assignment.columns().size());
        List<Encoder> encoders = dialect.encoders(session, columns);
        List<Capacity> capacities = dialect.capacities(session, table.table(), columns);
        return IntStream.range(0, columns.size())
                .mapToObj(i ->
                        new CellEncoder(session, assignment, i, columns.get(i), encoders.get(i), capacities.get(i)))
                .toList();
    }

    /** Says where the rows have this column's value. The engine's own conversions learn the column's name by it too. */
    void take(int position) {
        cell = position;
        rounding = context.rounding(position, name);
    }

    int cell() {
        return cell;
    }

    void encode(Row row, CellSink out) {
        Kind kind = row.kind(cell);
        if (kind == Kind.NULL
                || (kind == Kind.TEXT && emptyIsNull && row.text(cell).length() == 0)) {
            if (replacesNull) {
                requireNonNull(rounding).round(row, "NULL would become a value of the database's choosing");
            }
            out.putNull();
            return;
        }
        String loss = capacity == Capacity.ANY ? null : capacity.loss(row, cell, kind);
        if (loss != null) {
            requireNonNull(rounding).round(row, loss);
        }
        if (!(direct && out.putDirectly(row, cell, kind))) {
            encoder.encode(row, cell, out);
        }
    }
}
