package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.http.Body;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one insert, in RowBinary. */
final class BinaryRows implements CellSink {
    private final ClickhouseConnection server;
    private final String statement;
    private final List<Column> columns;
    private final List<BinaryType> types;
    private final List<Rounding> roundings;
    private final Body body = new Body();
    private int column;
    private @Nullable Row current;

    BinaryRows(ClickhouseConnection server, String statement, List<Column> columns, Context context) {
        this.server = server;
        this.statement = statement;
        this.columns = columns;
        roundings = IntStream.range(0, columns.size())
                .mapToObj(index -> context.rounding(index, columns.get(index).name()))
                .toList();
        // The kit has judged the values that have no parts.
        types = columns.stream()
                .map(each -> TypeNames.of(
                        each.name(),
                        each.type(),
                        new Conversions(
                                TypeNames.bare(TypeNames.of(each)) instanceof Composites.Json
                                        ? this::round
                                        : change -> {},
                                context::instantOf)))
                .toList();
    }

    /** Gives a column's cells to a sink as the values that its {@link BinaryType} writes. */
    static Encoder encoder(Column target, Context context) {
        BinaryType type = TypeNames.bare(TypeNames.of(target));
        return switch (type.kind()) {
            case BOOLEAN -> (row, column, out) -> out.putValue(row.asBoolean(column));
            case LONG ->
                (row, column, out) -> out.putValue(
                        row.kind(column) == Kind.LONG
                                ? (Object) row.asLong(column)
                                : TypedValues.whole(row, column, target, 20, context));
            case DECIMAL -> (row, column, out) -> out.putValue(row.asDecimal(column));
            case FLOAT, DOUBLE -> (row, column, out) -> out.putValue(row.asDouble(column));
            case DATE -> (row, column, out) -> out.putValue(row.asDate(column));
            case INSTANT -> (row, column, out) -> out.putValue(row.asInstant(column));
            default ->
                type instanceof Scalars.Text
                        ? BinaryRows::textOrBytes
                        : (row, column, out) -> out.putValue(row.asString(column));
        };
    }

    /**
     * Adds the row whose cells are put meanwhile, or throws {@link DataException} and adds none of it.
     *
     * @param row the row itself, if it is at hand
     */
    void add(Runnable cells, @Nullable Row row) {
        current = row;
        int start = body.length();
        column = 0;
        try {
            cells.run();
        } catch (DataException e) {
            body.truncate(start);
            throw e.inColumn(column);
        }
    }

    void finish() throws SQLException {
        try {
            server.insert(statement, body);
        } finally {
            body.truncate(0);
        }
    }

    void put(@Nullable Object value) {
        if (value == null) {
            putNull();
        } else {
            putValue(value);
        }
    }

    @Override
    public void putNull() {
        if (!columns.get(column).nullable()) {
            round("NULL would become the zero or empty value of "
                    + columns.get(column).type() + ", which is not Nullable");
        }
        types.get(column++).writeNull(body);
    }

    @Override
    public void putText(byte[] utf8, int offset, int length) {
        putBytes(utf8, offset, length);
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int length) {
        BinaryType type = types.get(column);
        if (type instanceof Composites.OrNull) {
            body.write(0);
        }
        ((Scalars.Text) TypeNames.bare(type)).write(bytes, offset, length, body);
        column++;
    }

    @Override
    public void putValue(Object value) {
        types.get(column).write(value, body);
        column++;
    }

    private void round(String change) {
        if (current == null) {
            roundings.get(column).round(change);
        } else {
            roundings.get(column).round(current, change);
        }
    }

    private static void textOrBytes(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.BYTES) {
            Encoders.bytes(row, column, out);
        } else {
            Encoders.text(row, column, out);
        }
    }
}
