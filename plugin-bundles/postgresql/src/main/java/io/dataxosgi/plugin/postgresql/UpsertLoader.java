package io.dataxosgi.plugin.postgresql;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** Copies a batch into a temporary table, and upserts it from there. The table lasts for one batch, so a pooler may stand between. */
final class UpsertLoader implements RowLoader {
    private static final String TABLE = "pg_temp.datax_upsert";
    private static final String SAME_KEY_TWICE = "21000";

    private final Session session;
    private final CopyLoader copy;
    private final String create;
    private final String upsert;
    private int rows;
    private int passedOver;

    UpsertLoader(
            Session session,
            WriteSupport writing,
            InsertTarget target,
            PostgresqlCatalog.Copying table,
            RowEncoder encoder)
            throws SQLException {
        this.session = session;
        String columns = String.join(", ", target.names());
        copy = new CopyLoader(session, target.inTable(TABLE), table, encoder);
        create = temporaryTable(session, target, TABLE, "");
        upsert = writing.insert(session, target.takingRowsOf("SELECT " + columns + " FROM " + TABLE), "");
    }

    /** The statement that creates a table with the target's columns, and then {@code more}. */
    static String temporaryTable(Session session, InsertTarget target, String name, String more) throws SQLException {
        List<String> types = new PostgresqlGuarantees().columnTypes(session, target);
        return IntStream.range(0, types.size())
                .mapToObj(i -> target.names().get(i) + " " + types.get(i))
                .collect(joining(", ", "CREATE TEMPORARY TABLE " + name + " (", more + ")"));
    }

    /** A row that the encoder refuses may be the batch's last, so the table waits for one that it takes. */
    @Override
    public void add(Row row) throws SQLException {
        copy.hold(row);
        if (rows++ == 0) {
            session.execute(create);
        }
        copy.sendIfDue();
    }

    @Override
    public void finish() throws SQLException {
        int added = rows;
        rows = 0;
        copy.finish();
        try (Statement statement = session.jdbc().createStatement()) {
            statement.execute(upsert + "; DROP TABLE " + TABLE);
            passedOver = Math.max(0, added - statement.getUpdateCount());
        } catch (SQLException e) {
            // As a fault of the data, it has the batch repeated in parts, in which the later row wins.
            throw SAME_KEY_TWICE.equals(e.getSQLState()) ? new SQLException(e.getMessage(), "22000", e) : e;
        }
    }

    @Override
    public int passedOver() {
        return passedOver;
    }
}
