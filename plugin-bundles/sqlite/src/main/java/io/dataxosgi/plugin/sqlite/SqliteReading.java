package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.spi.config.Parameter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Refuses numbers in the place of dates, unless the job says what they count. */
final class SqliteReading implements ReadSupport {

    private static final int SAMPLE_ROWS = 1000;

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(DateUnit.PARAMETER);
    }

    @Override
    public void checkValues(Session session, String query, boolean sameProduct) throws SQLException {
        List<Column> columns = new SqliteCatalog().describe(session, query);
        if (sameProduct
                || session.config().has(DateUnit.PARAMETER)
                || columns.stream().noneMatch(SqliteTypes::isTemporal)) {
            return;
        }
        try (Statement statement = session.jdbc().createStatement()) {
            statement.setMaxRows(SAMPLE_ROWS);
            ResultSet rows = statement.executeQuery(query);
            while (rows.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    if (SqliteTypes.isTemporal(columns.get(i)) && rows.getObject(i + 1) instanceof Number number) {
                        throw DateUnit.unknown(columns.get(i), number);
                    }
                }
            }
        }
    }
}
