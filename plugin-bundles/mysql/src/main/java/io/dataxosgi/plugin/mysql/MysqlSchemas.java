package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.Mentions;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaReader;
import io.dataxosgi.kit.jdbc.schema.Site;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a database by its {@code SHOW CREATE} statements, and parts each table from its indexes and foreign keys. */
final class MysqlSchemas implements SchemaReader {
    /** A table that the source has accepted, as with a default of 0000-00-00, may not suit the target's usual mode. */
    private static final String LENIENT = "SET sql_mode = 'STRICT_ALL_TABLES'";

    private static final String NAME = "`(?:[^`]|``)+`";
    private static final Pattern DEFINER =
            Pattern.compile(" DEFINER=(?:" + NAME + "|\"[^\"]*\"|\\w+)(?:@(?:" + NAME + "|\"[^\"]*\"))?");
    private static final Pattern KEY =
            Pattern.compile("(?s)(UNIQUE |FULLTEXT |SPATIAL |VECTOR )?KEY (" + NAME + ") \\((" + NAME + ")?.*");
    private static final Pattern FOREIGN_KEY = Pattern.compile(
            "(?s)CONSTRAINT (" + NAME + ") FOREIGN KEY .*? REFERENCES (" + NAME + "\\.)?(" + NAME + ").*");
    private static final Pattern ENGINE = Pattern.compile("(?m)^\\) ENGINE=(?!InnoDB\\b)(\\w+)");

    @Override
    public Site site(Session session) throws SQLException {
        List<@Nullable String> row = session.connection()
                .rows(
                        "SELECT VERSION(), DATABASE(), CONCAT_WS(':', @@hostname, @@port, @@datadir, DATABASE()), @@lower_case_table_names",
                        4)
                .get(0);
        if (row.get(1) == null) {
            throw new SQLException("the address names no database; end it with /NAME");
        }
        return new Site(
                String.valueOf(row.get(0)).contains("MariaDB") ? "MariaDB" : "MySQL",
                SqlFamily.MYSQL,
                String.valueOf(row.get(2)),
                String.valueOf(row.get(1)),
                "",
                !"0".equals(row.get(3)));
    }

    @Override
    public List<Definition> definitions(Session session) throws SQLException {
        List<Definition> all = new ArrayList<>();
        // The mode decides how the server prints.
        session.execute("SET @datax_mode = @@sql_mode, sql_mode = '', sql_quote_show_create = 1");
        try {
            for (List<@Nullable String> row : session.connection()
                    .rows(
                            "SELECT routine_type, routine_name FROM information_schema.routines WHERE routine_schema = DATABASE() ORDER BY 1, 2",
                            2)) {
                all.add(code(session, String.valueOf(row.get(0)), String.valueOf(row.get(1))));
            }
            for (List<@Nullable String> row : session.connection()
                    .rows(
                            "SELECT table_name, table_type, COALESCE(table_rows, 0) FROM information_schema.tables WHERE table_schema = DATABASE() ORDER BY 1",
                            3)) {
                String name = String.valueOf(row.get(0));
                switch (String.valueOf(row.get(1))) {
                    case "VIEW" -> all.add(code(session, "VIEW", name));
                    case "SEQUENCE" -> all.add(sequence(session, name));
                    default ->
                        all.addAll(table(
                                session,
                                name,
                                Long.parseLong(String.valueOf(row.get(2))),
                                "SYSTEM VERSIONED".equals(row.get(1))));
                }
            }
            addTriggersAndEvents(session, all);
        } finally {
            session.execute("SET sql_mode = @datax_mode");
        }
        return Mentions.linked(SqlFamily.MYSQL, all);
    }

    private static void addTriggersAndEvents(Session session, List<Definition> all) throws SQLException {
        for (List<@Nullable String> row : session.connection()
                .rows(
                        "SELECT trigger_name, event_object_table FROM information_schema.triggers WHERE trigger_schema = DATABASE() ORDER BY action_order",
                        2)) {
            all.add(code(session, "TRIGGER", String.valueOf(row.get(0)))
                    .partOf(Definition.idOf(Definition.TABLE, new ObjectName("", String.valueOf(row.get(1))))));
        }
        for (String name :
                session.texts("SELECT event_name FROM information_schema.events WHERE event_schema = DATABASE()")) {
            all.add(new Definition("event", new ObjectName("", name), Stage.OTHERS, List.of())
                    .blockedBy("it would start to run in both databases"));
        }
        if (session.texts("SHOW GRANTS").stream()
                .noneMatch(grant -> grant.matches("(?s)GRANT .*\\b(ALL PRIVILEGES|TRIGGER)\\b.* ON .*"))) {
            all.add(new Definition("rules", new ObjectName("", "in triggers"), Stage.OTHERS, List.of())
                    .blockedBy("this user cannot see whether there are any; grant it TRIGGER"));
        }
    }

    /** A view, a routine or a trigger. It will run with the rights of whoever creates it. */
    private static Definition code(Session session, String kind, String name) throws SQLException {
        boolean view = kind.equals("VIEW");
        List<@Nullable String> row = List.of();
        try {
            row = session.connection()
                    .rows("SHOW CREATE " + kind + " " + session.quote(name), 3)
                    .get(0);
        } catch (SQLException e) {
            session.rethrowIfPassing(e);
        }
        String text = row.isEmpty() ? null : row.get(view ? 1 : 2);
        String sql = text == null ? "" : DEFINER.matcher(text).replaceFirst("");
        List<String> statements =
                text == null ? List.of() : List.of(view ? LENIENT : "SET sql_mode = '" + row.get(1) + "'", sql);
        return new Definition(kind.toLowerCase(Locale.ROOT), new ObjectName("", name), Stage.OTHERS, statements)
                .describedBy(sql)
                .removedBy("DROP " + kind + " IF EXISTS " + session.quote(name))
                .blockedBy(text == null ? "the server does not show this user its definition" : "");
    }

    private static Definition sequence(Session session, String name) throws SQLException {
        String quoted = session.quote(name);
        List<@Nullable String> row = session.connection()
                .rows(
                        "SELECT increment, minimum_value, maximum_value, LEAST(GREATEST(next_not_cached_value, minimum_value), maximum_value),"
                                + " IF(cycle_option, ' CYCLE', '') FROM " + quoted,
                        5)
                .get(0);
        return new Definition(
                        Definition.SEQUENCE,
                        new ObjectName("", name),
                        Stage.TABLES,
                        List.of(
                                shown(session, "SEQUENCE " + quoted),
                                "ALTER SEQUENCE " + quoted + " RESTART WITH " + row.get(3)))
                .describedBy("INCREMENT BY %s MINVALUE %s MAXVALUE %s START WITH %s%s".formatted(row.toArray()))
                .removedBy("DROP SEQUENCE IF EXISTS " + quoted);
    }

    private static String shown(Session session, String object) throws SQLException {
        return String.valueOf(
                session.connection().rows("SHOW CREATE " + object, 2).get(0).get(1));
    }

    private static List<Definition> table(Session session, String name, long rows, boolean versioned)
            throws SQLException {
        String quoted = session.quote(name);
        String id = Definition.idOf(Definition.TABLE, new ObjectName("", name));
        SqlTokens sql = new SqlTokens(shown(session, "TABLE " + quoted), SqlFamily.MYSQL);
        sql.upTo("(");
        // The server prints each column or key on a line of its own, and escapes any line break within.
        List<String> lines = List.of(sql.group().strip().split(",\n  "));
        String options = sql.sql().substring(sql.peek(-1).start());
        List<String> kept = new ArrayList<>();
        List<Definition> parts = new ArrayList<>();
        for (String line : lines) {
            Optional<Definition> later = later(line, lines, "ALTER TABLE " + quoted + " ADD " + line);
            later.ifPresentOrElse(part -> parts.add(part.partOf(id)), () -> kept.add(line));
        }
        Matcher engine = ENGINE.matcher(options);
        if (engine.find()) {
            // A load that can be continued needs transactions.
            parts.add(new Definition(
                            Definition.SETTING,
                            new ObjectName("", "engine"),
                            Stage.OTHERS,
                            List.of(LENIENT, "ALTER TABLE " + quoted + " ENGINE=" + engine.group(1)))
                    .partOf(id));
            options = engine.replaceFirst(") ENGINE=InnoDB")
                    .replaceAll(" (ROW_FORMAT=(FIXED|PAGE)|PAGE_CHECKSUM=1|TRANSACTIONAL=\\d)", "");
        }
        if (versioned) {
            parts.add(new Definition("history", new ObjectName("", "rows"), Stage.OTHERS, List.of())
                    .partOf(id)
                    .blockedBy("only the present rows are read"));
        }
        String creation = "CREATE TABLE " + quoted + " (\n  " + String.join(",\n  ", kept) + "\n" + options;
        parts.add(
                0,
                new Definition(Definition.TABLE, new ObjectName("", name), Stage.TABLES, List.of(LENIENT, creation))
                        .describedBy(creation)
                        .holding(rows)
                        .removedBy("SET foreign_key_checks = 0", "DROP TABLE IF EXISTS " + quoted));
        return parts;
    }

    /** A key stays with the table if the rows are stored by it, or a column is numbered by it. */
    private static Optional<Definition> later(String line, List<String> lines, String addition) {
        Matcher key = KEY.matcher(line);
        Matcher foreign = FOREIGN_KEY.matcher(line);
        if (key.matches()) {
            boolean unique = "UNIQUE ".equals(key.group(1));
            boolean needed = (unique && lines.stream().noneMatch(other -> other.startsWith("PRIMARY KEY")))
                    || lines.stream()
                            .anyMatch(
                                    other -> other.startsWith(key.group(3) + " ") && other.contains(" AUTO_INCREMENT"));
            return needed
                    ? Optional.empty()
                    : Optional.of(new Definition(
                                    unique ? Definition.CONSTRAINT : Definition.INDEX,
                                    unquoted(key.group(2)),
                                    Stage.INDEXES,
                                    List.of(LENIENT, addition))
                            .describedBy(addition));
        }
        if (!foreign.matches()) {
            return Optional.empty();
        }
        return Optional.of(new Definition(
                        Definition.FOREIGN_KEY,
                        unquoted(foreign.group(1)),
                        Stage.FOREIGN_KEYS,
                        List.of(LENIENT, MysqlDdl.UNCHECKED, addition))
                .describedBy(addition)
                .needing(List.of(Definition.idOf(Definition.TABLE, unquoted(foreign.group(3)))))
                .blockedBy(foreign.group(2) == null ? "" : "it refers to another database"));
    }

    private static ObjectName unquoted(String name) {
        return new ObjectName("", TableNames.unqualified(name));
    }
}
