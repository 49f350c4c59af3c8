package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/** The statements of {@code preSql} or {@code postSql} for one table. */
record Script(Destination destination, Parameter<List<String>> parameter) {
    /** What these do cannot be told from their text. */
    private static final Pattern OPAQUE = Pattern.compile("(?is)\\s*(call|do|exec|execute)\\b.*");

    private static final Pattern CREATES = Pattern.compile("(?is)\\b(create|rename)\\b|^\\s*select\\b");
    private static final Pattern RESHAPES =
            Pattern.compile("(?is)\\b(drop\\s+(table|view)|create\\s+(or\\s+replace|unique)"
                    + "|alter\\s+table\\b.*\\b(add|change|drop)|rename|grant)\\b");

    List<String> statements() {
        return Database.nonBlank(destination.database().config().get(parameter)).stream()
                .map(sql -> sql.replace("@table", destination.table()))
                .toList();
    }

    /** Whether the table, if missing now, may be there afterwards. */
    boolean mayCreateTable() {
        return mayDo(CREATES);
    }

    /** Whether the table may have other columns or keys afterwards. */
    boolean mayReshapeTable() {
        return mayDo(RESHAPES);
    }

    void run(Session session) {
        for (String sql : statements()) {
            try {
                session.execute(sql);
            } catch (SQLException e) {
                throw failure(sql, e);
            }
        }
    }

    /** Finds bad syntax and missing rights. Any other error may be gone once the earlier statements have run. */
    void probe(Session session) {
        for (String sql : statements()) {
            try {
                session.dialect().probe(session, sql);
            } catch (SQLException e) {
                Fault fault = session.dialect().classify(e);
                if (fault == Fault.SYNTAX || fault == Fault.DENIED || fault == Fault.CONNECTION) {
                    throw failure(sql, e);
                }
            }
        }
    }

    private boolean mayDo(Pattern action) {
        List<String> parts = TableNames.parts(destination.table());
        String name = parts.isEmpty() ? destination.table() : parts.get(parts.size() - 1);
        Pattern mention = Pattern.compile("(?iu)(?<!\\w)" + Pattern.quote(name) + "(?!\\w)");
        return statements().stream()
                .anyMatch(sql -> OPAQUE.matcher(sql).matches()
                        || (action.matcher(sql).find() && mention.matcher(sql).find()));
    }

    private JobException failure(String sql, SQLException cause) {
        Database database = destination.database();
        String start = sql.strip().replaceAll("\\s+", " ").replaceFirst("^(.{60}).{4,}", "$1...");
        return database.failure(
                database.config().place(parameter), "\"" + start + "\" fails", cause, "correct the statement");
    }
}
