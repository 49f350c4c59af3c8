package io.dataxosgi.kit.jdbc.read;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of a result whose driver does not give every value as bytes. */
public final class TypedCursor implements Cursor {
    private final ResultSet result;
    private final ResultCursor cells;
    private final int width;

    public TypedCursor(ResultSet result, Function<Column, ResultCursor.Getter> getterOf) throws SQLException {
        this.result = result;
        cells = new ResultCursor(result, getterOf);
        width = result.getMetaData().getColumnCount();
    }

    @Override
    public boolean next() throws SQLException {
        return cells.next();
    }

    @Override
    public void addCells(RowSender out, int hidden) throws SQLException {
        cells.addCells(out, hidden);
    }

    @Override
    public boolean isNullFromEnd(int number) throws SQLException {
        return result.getObject(width + 1 - number) == null;
    }

    @Override
    public List<@Nullable String> original() {
        return cells.original();
    }
}
