package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes by inserts, and takes keys with ON CONFLICT. */
final class SqliteWriting extends WriteSupport {

    private static final Pattern REPLACES_NULL = Pattern.compile("(?i)null\\s+on\\s+conflict\\s+replace");

    SqliteWriting(Catalog catalog) {
        super(catalog, WriteMode.Action.values());
    }

    /** {@code OR IGNORE} would also pass over bad rows in silence. */
    @Override
    public String insert(Session session, InsertTarget target, String value) {
        String into = " INTO " + target.withColumns() + " " + target.values(value);
        return switch (target.mode().action()) {
            case INSERT -> "INSERT" + into;
            case IGNORE -> "INSERT" + into + InsertTarget.onConflict(List.of(), List.of());
            case REPLACE -> "REPLACE" + into;
            case UPDATE ->
                "INSERT" + into + InsertTarget.onConflict(target.mode().key(), target.names());
        };
    }

    @Override
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        return isView(session, target)
                ? Optional.empty()
                : Optional.of(new GroupedInserts(session, this, target, encoder));
    }

    private static boolean isView(Session session, InsertTarget target) throws SQLException {
        return !SqliteRules.find(session, target.table(), "view").isEmpty();
    }

    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return !target.mode().key().isEmpty() || SqliteRules.hasUniqueIndex(session, target);
    }

    /** REPLACE, in the statement or in the table's text, also settles a conflict with NOT NULL. */
    @Override
    public List<String> fillingNulls(Session session, InsertTarget target) throws SQLException {
        String text = "SELECT sql FROM sqlite_master WHERE name = ? COLLATE NOCASE";
        String defaulted = "SELECT name FROM pragma_table_info(?) WHERE \"notnull\" AND dflt_value IS NOT NULL";
        boolean replaces = target.mode().action() == WriteMode.Action.REPLACE
                || SqliteRules.ask(session, target.table(), text).stream().anyMatch(REPLACES_NULL.asPredicate());
        return replaces ? SqliteRules.ask(session, target.table(), defaulted) : List.of();
    }

    /** The count of an insert leaves out what triggers do, which is all that it does to a view. */
    @Override
    public SkipCounter skipCounter(Session session, InsertTarget target) throws SQLException {
        if (!isView(session, target)) {
            return SkipCounter.AS_COUNTED;
        }
        return writing -> {
            long before = changes(session);
            long rows = writing.run();
            return Math.max(0, rows - (changes(session) - before));
        };
    }

    private static long changes(Session session) throws SQLException {
        return session.number("SELECT total_changes()");
    }
}
