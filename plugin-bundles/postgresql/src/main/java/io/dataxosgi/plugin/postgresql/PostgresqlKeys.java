package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import java.sql.SQLException;
import java.util.Optional;

/** The server spells every constant itself. */
record PostgresqlKeys(Catalog catalog) implements KeySupport {

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        boolean samplesPages = ServerInfo.isAtLeast(session.jdbc(), 9, 5);
        return new SplitKey(
                key,
                key,
                "quote_literal(k) || '::' || format_type(pg_typeof(k), -1)",
                // Unlike IS NULL, this does not match a composite of nulls, which the ranges hold.
                key + " IS NOT DISTINCT FROM NULL",
                "random()",
                catalog.estimatedRows(session, table),
                (rows, fraction) -> samplesPages
                        ? rows.from(table + " TABLESAMPLE SYSTEM (" + 100 * fraction + ")")
                        : rows.and("random() < " + fraction),
                true);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.of("quote_literal(" + column + ")");
    }
}
