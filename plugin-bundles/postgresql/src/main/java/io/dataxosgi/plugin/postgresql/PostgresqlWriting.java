package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes by COPY where it can, and takes keys with ON CONFLICT. */
final class PostgresqlWriting extends WriteSupport {
    PostgresqlWriting(Catalog catalog) {
        super(catalog, WriteMode.Action.values());
    }

    @Override
    public void checkServer(Session session, WriteMode mode, List<String> scripts) throws SQLException {
        if (mode.isUpsert() && !ServerInfo.isAtLeast(session.jdbc(), 9, 5)) {
            throw new SQLException("this writeMode needs ON CONFLICT, which came with PostgreSQL 9.5; give"
                    + " \"writeMode\": \"insert\" and a staging table, and merge that in postSql");
        }
        Optional<PoolerSession> pooler = PoolerSession.of(session.jdbc());
        if (pooler.isPresent()) {
            pooler.get().checkScripts(scripts);
        }
        // A server that only resembles PostgreSQL would otherwise fail here in a task, after preSql.
        PostgresqlCatalog.copying(session, "pg_catalog.pg_class");
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        // COPY writes identity columns as given, so inserts must.
        boolean identity = session.jdbc().getMetaData().getDatabaseMajorVersion() >= 10;
        String insert = "INSERT INTO " + target.withColumns() + (identity ? " OVERRIDING SYSTEM VALUE " : " ")
                + target.values(value);
        return switch (target.mode().action()) {
            case INSERT -> insert;
            case IGNORE -> insert + InsertTarget.onConflict(List.of(), List.of());
            case REPLACE, UPDATE -> insert + upsert(session, target);
        };
    }

    @Override
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        Optional<PostgresqlCatalog.Copying> table = PostgresqlCatalog.copying(session, target.table());
        if (table.isEmpty()) {
            return Optional.empty();
        }
        if (!target.mode().isUpsert()) {
            return Optional.of(new CopyLoader(session, target, table.get(), encoder));
        }
        return session.texts("SELECT has_database_privilege(current_database(), 'TEMPORARY')::text")
                        .contains("true")
                ? Optional.of(new UpsertLoader(session, this, target, table.get(), encoder))
                : Optional.empty();
    }

    /** A replaced row gets the defaults in the columns that the job does not write. */
    private String upsert(Session session, InsertTarget target) throws SQLException {
        List<String> key = target.mode().key().isEmpty()
                ? session.quote(catalog.primaryKey(session, target.table()))
                : target.mode().key();
        if (key.isEmpty()) {
            throw new SQLException("it has no primary key, so writeMode must name a unique one, as in update (id)");
        }
        boolean replace = target.mode().action() == WriteMode.Action.REPLACE;
        List<String> changed =
                new ArrayList<>(session.quote(PostgresqlCatalog.updatableColumns(session, target.table())));
        changed.removeIf(name -> !replace && !target.names().contains(name));
        return InsertTarget.onConflict(key, changed);
    }
}
