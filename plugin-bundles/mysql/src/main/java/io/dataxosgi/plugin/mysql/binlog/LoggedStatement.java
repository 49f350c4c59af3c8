package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.spi.row.DataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A statement of the log, known by its first words.
 *
 * @param tables those of our database that it truncates, creates, alters, renames or drops
 * @param concernsDatabase whether it has run in our database, or names that
 */
record LoggedStatement(Kind kind, String text, List<String> tables, boolean concernsDatabase) {
    private static final LoggedStatement BEGIN = new LoggedStatement(Kind.BEGIN, "BEGIN", List.of(), false);
    private static final Pattern VERSIONED = Pattern.compile("(?s)/\\*M?!\\d*(.*?)\\*/");
    private static final Pattern XID = Pattern.compile("(?i)X'(\\p{XDigit}*)',X'(\\p{XDigit}*)',(-?\\d+)");
    /** The first words of all that changes no row. Anything else is taken to change some. */
    private static final String[] HARMLESS = {
        "CREATE",
        "ALTER",
        "DROP",
        "RENAME",
        "GRANT",
        "REVOKE",
        "SET",
        "FLUSH",
        "ANALYZE",
        "OPTIMIZE",
        "REPAIR",
        "INSTALL",
        "UNINSTALL",
        "SAVEPOINT",
        "RELEASE",
        "XA"
    };

    /** What it means for a mirror. */
    enum Kind {
        BEGIN,
        COMMIT,
        ROLLBACK,
        ROLLBACK_TO,
        XA_START,
        XA_COMMIT,
        XA_ROLLBACK,
        CHANGES_ROWS,
        TRUNCATE,
        CHANGES_TABLES,
        DROPS_DATABASE,
        OTHER
    }

    /** Reads an event. That of a LOAD DATA has more before its text. */
    static LoggedStatement of(Bytes body, boolean load, boolean compressed, Origin origin) throws SQLException {
        body.skip(8);
        int databaseLength = body.next();
        body.skip(2);
        long settingsLength = body.number(2);
        body.skip(load ? 13 : 0);
        Bytes settings = body.part(settingsLength);
        int database = body.skip(databaseLength + 1);
        byte[] bytes = (compressed ? BinlogStream.inflated(body) : body).rest();
        String text = new String(bytes, UTF_8);
        if (text.equals(BEGIN.text)) {
            return BEGIN;
        }
        if (text.chars().anyMatch(character -> character > 127)) {
            try {
                text = origin.transcoderOf(clientCollation(settings)).text(bytes);
            } catch (DataException e) {
                // It has bytes that are no text, and so is one that changes rows.
                text = new String(bytes, UTF_8);
            }
        }
        return of(text, origin.isOurs(new String(body.array, database, databaseLength, UTF_8)), origin);
    }

    /** The settings come in a fixed order, each behind its number. 0 if it is not among them. */
    private static long clientCollation(Bytes settings) {
        while (settings.hasMore()) {
            switch (settings.next()) {
                case 0, 3 -> settings.skip(4);
                case 1 -> settings.skip(8);
                case 6 -> settings.skip(settings.next());
                case 4 -> {
                    return settings.number(2);
                }
                default -> settings.skip(settings.end - settings.at);
            }
        }
        return 0;
    }

    /** The server runs what stands in a comment with a version. MariaDB logs settings before a statement. */
    static SqlTokens tokens(String text) {
        SqlTokens sql = new SqlTokens(VERSIONED.matcher(text).replaceAll(" $1 "), SqlFamily.MYSQL);
        if (sql.accept("SET", "STATEMENT")) {
            sql.upTo("FOR");
            sql.next();
        }
        return sql;
    }

    private static LoggedStatement of(String text, boolean inOurs, Origin origin) throws SQLException {
        SqlTokens sql = tokens(text);
        List<List<String>> names = new ArrayList<>();
        Kind kind = kindOf(sql, names, origin);
        List<String> tables = new ArrayList<>();
        for (List<String> name : names) {
            if (name.size() == 1 ? inOurs : origin.isOurs(name.get(0))) {
                tables.add(origin.tableOf(name.get(name.size() - 1)));
            }
        }
        boolean named = IntStream.range(0, sql.size())
                .anyMatch(at -> sql.at(at).isName() && origin.isOurs(sql.at(at).value()));
        return new LoggedStatement(kind, text, tables, inOurs || named);
    }

    private static Kind kindOf(SqlTokens sql, List<List<String>> names, Origin origin) {
        SqlToken first = sql.peek();
        if (first.is("COMMIT", "ROLLBACK")) {
            return first.is("COMMIT") ? Kind.COMMIT : sql.peek(1).is("TO") ? Kind.ROLLBACK_TO : Kind.ROLLBACK;
        }
        if (first.is("XA") && sql.peek(1).is("START", "COMMIT", "ROLLBACK")) {
            return Kind.valueOf("XA_" + sql.peek(1).value().toUpperCase(Locale.ROOT));
        }
        if (sql.accept("TRUNCATE")) {
            sql.accept("TABLE");
            names.add(sql.name());
            return Kind.TRUNCATE;
        }
        if (sql.accept("DROP", "DATABASE")
                || sql.accept("DROP", "SCHEMA")
                || sql.accept("CREATE", "OR", "REPLACE", "DATABASE")) {
            sql.accept("IF", "EXISTS");
            return origin.isOurs(sql.next().value()) ? Kind.DROPS_DATABASE : Kind.OTHER;
        }
        if (!first.is(HARMLESS)) {
            return first.type() == SqlToken.Type.END ? Kind.OTHER : Kind.CHANGES_ROWS;
        }
        sql.next();
        sql.accept("OR", "REPLACE");
        sql.accept("ONLINE");
        boolean ignores = sql.accept("IGNORE");
        if (!first.is("CREATE", "ALTER", "DROP", "RENAME") || !(sql.accept("TABLE") || sql.accept("TABLES"))) {
            return Kind.OTHER;
        }
        sql.accept("IF", "NOT", "EXISTS");
        sql.accept("IF", "EXISTS");
        do {
            names.add(sql.name());
        } while (first.is("DROP", "RENAME") && (sql.accept(",") || sql.accept("TO")));
        if (first.is("ALTER")) {
            if (!ignores && Alteration.of(sql.sql()).isIrrelevant()) {
                return Kind.OTHER;
            }
            // The table that a partition is exchanged with, or the new name.
            for (sql.upTo("TABLE", "RENAME"); sql.hasNext(); sql.upTo("TABLE", "RENAME")) {
                if (sql.next().is("TABLE")
                        || sql.accept("TO")
                        || sql.accept("AS")
                        || !sql.peek().is("COLUMN", "INDEX", "KEY")) {
                    names.add(sql.name());
                }
            }
        }
        return Kind.CHANGES_TABLES;
    }

    static String transactionId(String global, String branch, String format) {
        return (global + "," + branch + "," + format).toLowerCase(Locale.ROOT);
    }

    /** For a statement that decides an XA transaction. */
    String transactionId() {
        Matcher id = XID.matcher(text);
        return id.find() ? transactionId(id.group(1), id.group(2), id.group(3)) : text;
    }
}
