package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.ForeignKey;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The rules of SQLite's tables. It enforces foreign keys only on a connection that asks for it. */
final class SqliteRules implements TableRules {
    /** A key that names no column refers to the primary key. Only a table's text tells of deferred keys, not which. */
    private static final String KEYS = """
            SELECT k.id, printf('"%w"', child.name), k."from", printf('"%w"', parent.name),
              coalesce(k."to", (SELECT name FROM pragma_table_info(parent.name) WHERE pk = k.seq + 1), ''),
              k.on_delete, child.sql LIKE '%initially%deferred%'
            FROM sqlite_master child, pragma_foreign_key_list(child.name) k, sqlite_master parent
            WHERE child.type = 'table' AND parent.type = 'table' AND parent.name = k."table" COLLATE NOCASE""";

    private static final String IN_ORDER = " ORDER BY child.name, k.id, k.seq";

    @Override
    public List<String> generatedColumns(Session session, String table) throws SQLException {
        return ask(session, table, "SELECT name FROM pragma_table_xinfo(?) WHERE hidden IN (2, 3)");
    }

    @Override
    public List<String> pauseTriggers(Session session, String table) throws SQLException {
        String own = " FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY rowid";
        List<String> definitions = ask(session, table, "SELECT sql" + own);

        for (String name : ask(session, table, "SELECT name" + own)) {
            session.execute("DROP TRIGGER " + session.quote(name));
        }

        return definitions;
    }

    @Override
    public boolean replacesByDeleting() {
        return true;
    }

    @Override
    public Optional<String> identify(Session session, String table) throws SQLException {
        return enforcesKeys(session) ? find(session, table, "table").map(session::quote) : Optional.empty();
    }

    @Override
    public List<ForeignKey> keysOf(Session session, String name) throws SQLException {
        return ForeignKey.ask(
                session,
                KEYS + " AND child.name = ?" + IN_ORDER,
                TableNames.parts(name).get(0));
    }

    @Override
    public List<ForeignKey> keysTo(Session session, Collection<String> names) throws SQLException {
        return ForeignKey.ask(session, KEYS + IN_ORDER).stream()
                .filter(key -> names.contains(key.parent()))
                .toList();
    }

    /** The pragma lasts for a transaction, which the savepoint starts if there is none. */
    @Override
    public Optional<Suspension> suspension(Session session) throws SQLException {
        String begin = "SAVEPOINT datax_keys; PRAGMA defer_foreign_keys = on";
        String end = "PRAGMA defer_foreign_keys = off; RELEASE datax_keys";
        return enforcesKeys(session) ? Optional.of(new Suspension(begin, end)) : Optional.empty();
    }

    /** By another unique key, an upsert could change a primary key that rows refer to. */
    @Override
    public boolean touchesOnlyItsKeys(Session session, InsertTarget target) throws SQLException {

        String triggers = "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE";
        return ask(session, target.table(), triggers).isEmpty()
                && !(target.mode().changesRows() && hasUniqueIndex(session, target));
    }

    /** Whether a unique index besides the primary key has no column that the job leaves out. */
    static boolean hasUniqueIndex(Session session, InsertTarget target) throws SQLException {
        for (String index : ask(
                session, target.table(), "SELECT name FROM pragma_index_list(?) WHERE \"unique\" AND origin <> 'pk'")) {
            if (session.texts("SELECT name FROM pragma_index_info(?) WHERE name IS NOT NULL", index).stream()
                    .allMatch(target::writes)) {
                return true;
            }
        }
        return false;
    }

    private static boolean enforcesKeys(Session session) throws SQLException {
        return session.texts("PRAGMA foreign_keys").contains("1");
    }

    static Optional<String> find(Session session, String table, String type) throws SQLException {
        String query = "SELECT name FROM sqlite_master WHERE type = '" + type + "' AND name = ? COLLATE NOCASE";
        return ask(session, table, query).stream().findFirst();
    }

    static List<String> ask(Session session, String table, String query) throws SQLException {
        List<String> parts = TableNames.parts(table);
        return parts.size() == 1 || (parts.size() == 2 && parts.get(0).equalsIgnoreCase("main"))
                ? session.texts(query, parts.get(parts.size() - 1))
                : List.of();
    }
}
