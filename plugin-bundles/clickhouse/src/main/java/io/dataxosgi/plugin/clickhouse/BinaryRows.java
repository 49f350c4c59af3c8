package io.dataxosgi.plugin.clickhouse;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one insert, in RowBinary. */
final class BinaryRows implements RowLoader, CellSink {
    private final ClickhouseConnection server;
    private final InsertTarget target;
    private final RowEncoder encoder;
    private final List<Column> columns;
    private final List<BinaryType> types;
    private final List<Rounding> roundings;
    private final WriteBuffer body = new WriteBuffer();
    private int column;
    private @Nullable Row current;

    BinaryRows(Session session, InsertTarget target, RowEncoder encoder) {
        this.target = target;
        this.encoder = encoder;
        server = ClickhouseConnection.of(session);
        columns = target.columns();
        Context context = session.context();
        roundings = IntStream.range(0, columns.size())
                .mapToObj(index -> context.rounding(index, columns.get(index).name()))
                .toList();

        types = columns.stream().map(each -> typeOf(each, context)).toList();
    }

    /** The kit has judged the values that have no parts. */
    private BinaryType typeOf(Column target, Context context) {
        boolean parts = TypeNames.bare(target) instanceof Composites.Json;
        return TypeNames.of(
                target.name(),
                target.type(),
                new BinaryType.Conversions(parts ? this::round : change -> {}, context::instantOf));
    }

    @Override
    public void add(Row row) {
        current = row;
        int start = body.length();
        column = 0;
        try {
            encoder.encode(row, this);
        } catch (DataException e) {
            body.truncate(start);
            throw e.inColumn(column);
        }
    }

    @Override
    public void finish() throws SQLException {
        try {
            server.insert(target, body);
        } finally {
            body.truncate(0);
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
        roundings.get(column).round(requireNonNull(current), change);
    }
}
