package io.dataxosgi.plugin.clickhouse;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query in RowBinary. A server that fails in the middle writes its error after the rows, where it could
 * pass for more of them. So each row ends in a mark, and is sent on only once that has been seen.
 */
final class BinaryCursor implements Cursor {
    /** No text holds these bytes. */
    private static final int MARK = 0xfffe;

    private final Http.Reply reply;
    private final RowBinaryInput in;
    private final List<BinaryType> types;

    BinaryCursor(ClickhouseConnection server, String query, List<Column> columns) throws SQLException {
        types = columns.stream().map(TypeNames::of).toList();
        reply = server.open(marked(query, columns) + "\nFORMAT RowBinary");
        try {
            in = new RowBinaryInput(reply.body());
        } catch (IOException e) {
            throw ClickhouseConnection.lost(e);
        }
    }

    /** The query with the mark as one more column. A star would give a column that comes twice only once. */
    private static String marked(String query, List<Column> columns) {
        boolean distinct = columns.stream().map(Column::name).distinct().count() == columns.size();
        String all = distinct
                ? "*"
                : IntStream.range(0, columns.size())
                        .mapToObj(i -> ClickhouseConnector.quoted(columns.get(i).name()) + " AS datax_" + i)
                        .collect(joining(", "));
        return "SELECT " + all + ", toUInt16(" + MARK + ") AS datax_mark FROM (" + query + "\n)";
    }

    @Override
    public boolean next() throws SQLException {
        try {
            boolean more = in.hasMore();
            if (!more) {
                reply.close();
            }
            return more;
        } catch (IOException e) {
            throw reportedOr(ClickhouseConnection.lost(e));
        }
    }

    @Override
    public void addCells(RowSender out, int hidden) throws SQLException {
        try {
            for (int i = 0; i < types.size(); i++) {
                send(i, out);
            }
            if (in.signed(Short.BYTES) != (short) MARK) {
                throw new IOException("the rows are not of the types that the server described");
            }
        } catch (IOException e) {
            throw reportedOr(ClickhouseConnection.lost(e));
        }
    }

    /** The rest of a row cannot be found after a value that was left in the middle, so no row is dirty here. */
    private void send(int column, RowSender out) throws IOException, SQLException {
        try {
            types.get(column).send(in, out);
        } catch (DataException | DateTimeException e) {
            throw reportedOr(new SQLException("column " + (column + 1) + ": " + e.getMessage(), e));
        }
    }

    @Override
    public boolean isNullFromEnd(int number) {
        throw new UnsupportedOperationException("ClickHouse is not read in the order of a key");
    }

    @Override
    public List<@Nullable String> original() {
        throw new UnsupportedOperationException("no row of ClickHouse is dirty");
    }

    private SQLException reportedOr(SQLException other) {
        String text = in.surroundings();
        return ClickhouseConnection.reportsError(text) ? ClickhouseConnection.error(text) : other;
    }
}
