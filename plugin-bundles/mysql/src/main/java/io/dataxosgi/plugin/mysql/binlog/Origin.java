package io.dataxosgi.plugin.mysql.binlog;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Decoder;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The database whose changes are read, and what only its server can say of their values. */
final class Origin {
    private final Session session;
    private final String database;
    private final boolean ignoresCase;
    private final boolean logsCascades;
    private final MysqlChangeLog.Decoders decoders;
    private final Map<String, Transcoder> transcoders = new HashMap<>();
    private final Map<Long, String> charsets = new HashMap<>();

    Origin(Session session, MysqlChangeLog.Decoders decoders) throws SQLException {
        this.session = session;
        this.decoders = decoders;
        List<@Nullable String> row = session.connection()
                .rows("SELECT DATABASE(), @@lower_case_table_names", 2)
                .get(0);
        if (row.get(0) == null) {
            throw new SQLException("the address names no database; end it with /NAME");
        }
        this.ignoresCase = !"0".equals(row.get(1));
        this.database = requireNonNull(row.get(0));
        // From MySQL 9.6, the server itself acts on foreign keys, unless it is told to leave that to InnoDB.
        this.logsCascades = session.pairs("SHOW VARIABLES LIKE 'innodb_native_foreign_keys'")
                .containsValue("OFF");
    }

    boolean isOurs(String name) {
        return ignoresCase ? database.equalsIgnoreCase(name) : database.equals(name);
    }

    String database() {
        return database;
    }

    /** As {@link BinlogPoint#stamp}, from the first event of a file. */
    String stampOf(BinlogStream.Event format) {
        return BinlogStream.stampOf(format) + " " + (ignoresCase ? database.toLowerCase(Locale.ROOT) : database);
    }

    /** Whether a view, trigger or routine of another database may reach ours, as far as the user may see them. */
    boolean isNamedElsewhere() throws SQLException {
        return !session.texts("""
        SELECT 1 FROM information_schema.views WHERE table_schema NOT IN (DATABASE(), 'sys', 'mysql') AND LOCATE(?, view_definition)
        UNION SELECT 1 FROM information_schema.triggers WHERE trigger_schema NOT IN (DATABASE(), 'sys') AND LOCATE(?, action_statement)
        UNION SELECT 1 FROM information_schema.routines WHERE routine_schema NOT IN (DATABASE(), 'sys', 'mysql') AND LOCATE(?, routine_definition)""", database, database, database).isEmpty();
    }

    boolean logsCascades() {
        return logsCascades;
    }

    /** A table's name as a statement has spelled it, in the form of the reader's schemas. */
    String tableOf(String typed) throws SQLException {
        List<String> stored = ignoresCase
                ? session.texts(
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND LOWER(table_name) = LOWER(?)",
                        typed)
                : List.of(typed);
        return quoted(stored.isEmpty() ? typed.toLowerCase(Locale.ROOT) : stored.get(0));
    }

    String quoted(String table) {
        return session.quote(table);
    }

    Decoder decoderOf(String type) {
        return decoders.of(type, session);
    }

    Transcoder transcoderOf(String charset) {
        return transcoders.computeIfAbsent(charset, name -> new Transcoder(session, name));
    }

    /** For the text of a statement, whose charset goes by the number of a collation. */
    Transcoder transcoderOf(long collation) throws SQLException {
        if (!charsets.containsKey(collation)) {
            charsets.put(
                    collation,
                    session
                            .texts("SELECT character_set_name FROM information_schema.collations WHERE id = "
                                    + collation)
                            .stream()
                            .findFirst()
                            .orElse("utf8mb4"));
        }
        return transcoderOf(charsets.get(collation));
    }
}
