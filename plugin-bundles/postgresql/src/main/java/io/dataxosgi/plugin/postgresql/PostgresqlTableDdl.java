package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Optional;

/** PostgreSQL's statements for a table that follows its source. */
final class PostgresqlTableDdl extends TableDdl {
    PostgresqlTableDdl() {
        super(PostgresqlConnector.LONGEST_NAME, "");
    }

    /** A domain keeps its type, as it would lose its checks. The collation must be said again. */
    @Override
    public Optional<String> widening(Session session, String table, String column, String type) throws SQLException {
        return session.texts("""
                        SELECT coalesce((SELECT ' COLLATE ' || quote_ident(collname) FROM pg_collation WHERE oid = attcollation AND oid <> typcollation), '')
                        FROM pg_attribute JOIN pg_type t ON t.oid = atttypid WHERE attrelid = ?::regclass AND attname = ? AND typtype = 'b'""", table, column).stream()
                .findFirst()
                .map(collation ->
                        "ALTER TABLE " + table + " ALTER " + session.quote(column) + " TYPE " + type + collation);
    }
}
