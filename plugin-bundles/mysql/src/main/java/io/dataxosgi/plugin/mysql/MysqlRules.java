package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The rules of MySQL's tables. Its catalog hides the tables to which the user has no right. */
record MysqlRules(WriteSupport writing) implements TableRules {

    private record Referrer(String child, String label, String parent, String onDelete) {}

    @Override
    public List<String> generatedColumns(Session session, String table) throws SQLException {
        return MysqlCatalog.ask(session, table, """
                SELECT column_name FROM information_schema.columns WHERE table_schema = %s AND table_name = ?
                  AND extra REGEXP 'VIRTUAL|STORED|PERSISTENT'""");
    }

    @Override
    public boolean replacesByDeleting() {
        return true;
    }

    @Override
    public Optional<String> identify(Session session, String table) throws SQLException {
        String query = "SELECT " + spelt("table_schema", "table_name") + " FROM information_schema.tables"
                + " WHERE table_schema = %s AND table_name = ? AND @@foreign_key_checks";
        return MysqlCatalog.ask(session, table, query).stream().findFirst();
    }

    /** The actions are in another view, and only {@link #keysTo} needs them. */
    @Override
    public List<ForeignKey> keysOf(Session session, String name) throws SQLException {
        return ForeignKey.of(parts(session, name, "NO ACTION"));
    }

    /** Before MySQL 8 this opens every table, so it is asked once for all. */
    @Override
    public List<ForeignKey> keysTo(Session session, Collection<String> names) throws SQLException {
        List<ForeignKey> keys = new ArrayList<>();
        for (Referrer referrer : session.query(
                "SELECT " + spelt("constraint_schema", "table_name") + ", constraint_name, "
                        + spelt("unique_constraint_schema", "referenced_table_name")
                        + ", delete_rule FROM information_schema.referential_constraints",
                row -> new Referrer(row.getString(1), row.getString(2), row.getString(3), row.getString(4)))) {
            if (names.contains(referrer.parent())) {
                keys.addAll(ForeignKey.of(parts(session, referrer.child(), referrer.onDelete()).stream()
                        .filter(part -> part.label().equals(referrer.label()))
                        .toList()));
            }
        }
        return keys;
    }

    @Override
    public Optional<Suspension> suspension(Session session) throws SQLException {
        return session.texts("SELECT @@foreign_key_checks + 0").contains("1")
                ? Optional.of(new Suspension("SET foreign_key_checks = 0", "SET foreign_key_checks = 1"))
                : Optional.empty();
    }

    /** By another unique key, an upsert could change a primary key that rows refer to. */
    @Override
    public boolean touchesOnlyItsKeys(Session session, InsertTarget target) throws SQLException {
        return !MysqlServerCatalog.hasTriggers(session, target.table())
                && !(target.mode().changesRows() && writing.hasOtherKey(session, target));
    }

    private static List<ForeignKey.Part> parts(Session session, String name, String onDelete) throws SQLException {
        String query =
                "SELECT constraint_name, column_name, " + spelt("referenced_table_schema", "referenced_table_name")
                        + ", referenced_column_name FROM information_schema.key_column_usage WHERE table_schema = ?"
                        + " AND table_name = ? AND referenced_table_name IS NOT NULL ORDER BY ordinal_position";
        Session.Mapper<ForeignKey.Part> part = row -> new ForeignKey.Part(
                row.getString(1), name, row.getString(2), row.getString(3), row.getString(4), onDelete, false);
        return session.query(query, part, TableNames.parts(name).toArray(String[]::new));
    }

    private static String spelt(String schema, String table) {
        return "CONCAT('`', REPLACE(" + schema + ", '`', '``'), '`.`', REPLACE(" + table + ", '`', '``'), '`')";
    }
}
