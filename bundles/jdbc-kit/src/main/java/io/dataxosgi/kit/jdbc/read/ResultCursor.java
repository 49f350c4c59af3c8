package io.dataxosgi.kit.jdbc.read;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a JDBC result. */
public final class ResultCursor implements Cursor {
    private final ResultSet result;
    private final ColumnMapping[] mappings;
    private final Getter[] getters;

    public ResultCursor(ResultSet result, Function<Column, ColumnMapping> types, Session session, ReadOptions options)
            throws SQLException {
        this.result = result;
        mappings = Column.all(result.getMetaData()).stream().map(types).toArray(ColumnMapping[]::new);
        getters = new Getter[mappings.length];
        for (int i = 0; i < getters.length; i++) {
            getters[i] = mappings[i].getter(session, options);
        }
    }

    @Override
    public boolean next() throws SQLException {
        if (result.next()) {
            return true;
        }
        end(result, getters.length);
        return false;
    }

    /** Closes a result that has no more rows, as its connection may serve many more queries. */
    public static void end(ResultSet result, int width) throws SQLException {
        Statement statement = result.getStatement();
        if (statement != null) {
            refuseFurtherRows(statement, width);
            statement.close();
        }
    }

    /** A procedure or a batch may give several results. One of another width is taken for a status, not for rows. */
    private static void refuseFurtherRows(Statement statement, int width) throws SQLException {
        for (boolean rows = statement.getMoreResults();
                rows || statement.getUpdateCount() != -1;
                rows = statement.getMoreResults()) {
            ResultSet further = rows ? statement.getResultSet() : null;
            if (further != null && further.getMetaData().getColumnCount() == width && further.next()) {
                throw new SQLException("it gives a second result, whose rows would be left out");
            }
        }
    }

    @Override
    public void addCells(RowSender out, int hidden) throws SQLException {
        for (int i = 0; i < getters.length - hidden; i++) {
            try {
                getters[i].add(result, i + 1, out);
            } catch (DataException e) {
                throw e.inColumn(i);
            } catch (SQLException e) {
                throw Fault.ofSqlState(e).dirtyOrThrow(e).inColumn(i);
            }
        }
    }

    @Override
    public boolean isNullFromEnd(int number) throws SQLException {
        int index = getters.length + 1 - number;
        return (mappings[index - 1].isTextual() ? result.getBytes(index) : result.getObject(index)) == null;
    }

    @Override
    public List<@Nullable String> original() {
        List<@Nullable String> values = new ArrayList<>();
        for (int i = 1; i <= getters.length; i++) {
            try {
                values.add(result.getString(i));
            } catch (SQLException e) {
                values.add("(" + Fault.oneLine(e) + ")");
            }
        }
        return values;
    }
}
