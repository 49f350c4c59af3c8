package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The statements of {@code preSql} or {@code postSql} for one table. */
public record Script(Destination destination, Parameter<?> parameter, List<String> statements) {

    private static final String NAME = "((?:only\\s+)?(?:\"[^\"]*+\"|`[^`]*+`|[^\\s,;\"`/-])++)";
    private static final String START = "(?is)(?:\\s|" + SqlText.COMMENT + ")*+";
    private static final String END = "(?:[\\s;]|" + SqlText.COMMENT + ")*+";
    private static final Pattern PLAIN_TRUNCATE = Pattern.compile(START + "truncate\\s+(?:table\\s+)?" + NAME + END);
    private static final Pattern PLAIN_DELETE = Pattern.compile(START + "delete\\s+from\\s+" + NAME + END);
    private static final Pattern DELETE = Pattern.compile("(?s)delete from " + NAME + ".*");
    private static final Pattern DELETE_WHERE = Pattern.compile(
            START + "delete\\s+(?:from\\s+)?(" + NAME + "\\s(?!.*\\blimit\\b).*?\\bwhere\\b.*?)[\\s;]*");
    private static final Pattern CHANGES_RULES = Pattern.compile("(?s)(alter|drop|create|rename|set|pragma)\\b.*");

    /** What these do cannot be told from their text. */
    private static final Pattern OPAQUE = Pattern.compile("(?is)\\s*(call|do|exec|execute|begin|declare)\\b.*");

    private static final Pattern CREATES = Pattern.compile("(?is)\\b(create|rename)\\b|^\\s*select\\b");
    private static final Pattern RESHAPES =
            Pattern.compile("(?is)\\b(drop\\s+(table|view)|create\\s+(or\\s+replace|unique)"
                    + "|alter\\s+table\\b.*\\b(add|change|drop)|rename|grant)\\b");

    static Script of(Destination destination, Parameter<List<String>> parameter) {
        List<String> given = SqlText.nonBlank(destination.database().config().get(parameter));
        Stream<String> filled = given.stream().map(sql -> sql.replace("@table", destination.table()));
        return new Script(destination, parameter, filled.toList());
    }

    public boolean isTransactional() {
        return statements.stream()
                .flatMap(SqlText::words)
                .allMatch(destination.database().guarantees()::isTransactional);
    }

    /**
     * The script as a part of a transaction during which others still read the old rows. A TRUNCATE would block them,
     * or show them an empty table.
     *
     * @param written the job's tables
     */
    public Script forPublishing(List<Destination> written) {
        GuaranteeSupport guarantees = destination.database().guarantees();
        List<String> tables = written.stream().map(Destination::table).toList();
        List<String> rewritten = new ArrayList<>();
        for (String sql : statements) {
            Optional<String> truncated = truncated(sql)
                    .filter(name -> isSame(destination.table(), name)
                            || tables.stream().anyMatch(table -> isSame(table, name)));
            if (truncated.isPresent()) {
                rewritten.add("DELETE FROM " + truncated.get());
                continue;
            }
            boolean truncatesTarget = SqlText.words(sql)
                    .filter(words -> words.startsWith("truncate "))
                    .anyMatch(words -> tables.stream().anyMatch(table -> SqlText.mentions(words, table)));
            if (truncatesTarget
                    || OPAQUE.matcher(sql).matches()
                    || !SqlText.words(sql).allMatch(guarantees::isTransactional)) {
                throw error(quoted(sql) + " cannot run inside the transaction that"
                        + " publishes an atomic load; "
                        + (truncatesTarget
                                ? "make \"TRUNCATE TABLE name\" an entry of its own, with no options, or use DELETE"
                                : "run it before the job or in postSql, or choose another guarantee"));
            }
            rewritten.add(sql);
        }
        return new Script(destination, parameter, rewritten);
    }

    /** The table of a TRUNCATE that has no other, and no options. */
    static Optional<String> truncated(String sql) {
        return tableOf(PLAIN_TRUNCATE, sql);
    }

    /** The table of a DELETE that has no condition. */
    static Optional<String> whollyDeleted(String sql) {
        return tableOf(PLAIN_DELETE, sql);
    }

    private static Optional<String> tableOf(Pattern statement, String sql) {
        return Optional.of(statement.matcher(sql)).filter(Matcher::matches).map(found -> found.group(1));
    }

    /** Whether it deletes any rows of its table. */
    boolean deletesFromTable() {
        return statements.stream()
                .flatMap(SqlText::words)
                .flatMap(words -> tableOf(DELETE, words).stream())
                .anyMatch(name -> isSame(destination.table(), name));
    }

    /** How many of its table's rows it would delete now, if one statement with a condition does that. */
    public OptionalLong rowsToDelete() throws SQLException {
        List<String> selections = statements.stream()
                .filter(sql -> SqlText.words(sql).count() == 1)
                .map(DELETE_WHERE::matcher)
                .filter(found -> found.matches() && isSame(destination.table(), found.group(2)))
                .map(found -> found.group(1))
                .toList();
        if (selections.size() != 1) {
            return OptionalLong.empty();
        }
        try (Session session = destination.database().open(Session.Purpose.CHECK)) {
            try {
                return OptionalLong.of(session.number("SELECT COUNT(*) FROM " + selections.get(0)));
            } catch (SQLException e) {
                session.rethrowIfPassing(e);
                // Not every DELETE can be said as a query.
                return OptionalLong.empty();
            }
        }
    }

    /** Whether tables may have other keys or policies afterwards, or the session may heed them differently. */
    static boolean mayChangeRules(String sql) {
        return OPAQUE.matcher(sql).matches() || SqlText.words(sql).anyMatch(CHANGES_RULES.asMatchPredicate());
    }

    private static boolean isSame(String table, String other) {
        return TableNames.unqualified(table).equalsIgnoreCase(TableNames.unqualified(other));
    }

    /** Whether none of the table's rows is left afterwards. */
    public boolean emptiesTable() {
        return SqlText.empties(statements, destination.table());
    }

    /** Whether the table, if missing now, may be there afterwards. */
    boolean mayCreateTable() {
        return mayDo(CREATES);
    }

    /** Whether the table may have other columns or keys afterwards. */
    boolean mayReshapeTable() {
        return mayDo(RESHAPES);
    }

    public void run(Session session) {
        statements.forEach(sql -> run(session, sql));
    }

    /** Runs one of its statements, or what stands for it. */
    void run(Session session, String sql) {
        try {
            session.execute(sql);
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /** Finds bad syntax and missing rights. Any other error may be gone once the earlier statements have run. */
    void probe(Session session) {
        for (String sql : statements()) {
            try {
                destination.dialect().catalog().probe(session, sql);
            } catch (SQLException e) {
                Fault fault = session.classify(e);
                if (fault == Fault.SYNTAX || fault == Fault.DENIED || fault == Fault.CONNECTION) {
                    throw failure(sql, e);
                }
            }
        }
    }

    private boolean mayDo(Pattern action) {

        return statements().stream()
                .anyMatch(sql -> OPAQUE.matcher(sql).matches()
                        || (action.matcher(sql).find() && SqlText.mentions(sql, destination.table())));
    }

    private JobException failure(String sql, SQLException cause) {
        return destination.database().failure(parameter, quoted(sql) + " fails", cause, "correct the statement");
    }

    private static String quoted(String sql) {
        return '"' + sql.strip().replaceAll("\\s+", " ").replaceFirst("^(.{60}).{4,}", "$1...") + '"';
    }

    JobException error(String problem) {
        return destination.error(parameter, problem);
    }
}
