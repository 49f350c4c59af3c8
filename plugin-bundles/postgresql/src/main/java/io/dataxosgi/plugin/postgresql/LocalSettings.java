package io.dataxosgi.plugin.postgresql;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.core.Parser;

/**
 * Rewrites what would change a session's settings, so that it changes those of one transaction. The result is always a
 * {@code SET}: a query would take the transaction's snapshot.
 */
final class LocalSettings {
    private static final Pattern LEADING_COMMENTS = Pattern.compile("(?s)^(?:\\s|--[^\\n]*+|/\\*.*?\\*/)*+");
    private static final Pattern ALREADY_LOCAL = Pattern.compile("(?is)set\\s+(local|transaction|constraints)\\s.*");
    private static final Pattern CHARACTERISTICS =
            Pattern.compile("(?is)set\\s+session\\s+characteristics\\s+as\\s+(.*)");
    private static final Pattern SET = Pattern.compile("(?is)set\\s+(?:session\\s+(?!authorization\\b))?(.*)");
    private static final Pattern RESET =
            Pattern.compile("(?is)reset\\s+(?!all\\b)(?:(time\\s+zone|session\\s+authorization)|([\\w.\"]+))\\s*");
    private static final Pattern SET_CONFIG = Pattern.compile("(?is)select\\s+(?:pg_catalog\\.)?set_config\\s*\\("
            + "\\s*'([\\w.]+)'\\s*,\\s*'((?:[^']|'')*+)'\\s*,\\s*false\\s*\\)\\s*");
    private static final Pattern SCHEMA = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|[^\\s,]+");

    private LocalSettings() {}

    /** The statements in a text, each without the comments before it. */
    static List<String> statements(String sql) throws SQLException {
        return Parser.parseJdbcSql(sql, true, false, true, false, false).stream()
                .map(query -> LEADING_COMMENTS.matcher(query.nativeSql).replaceFirst(""))
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    /** Empty for a statement that is not known to change the session's settings. */
    static Optional<String> of(String statement) {
        Matcher found = CHARACTERISTICS.matcher(statement);
        if (found.matches()) {
            return Optional.of("SET " + found.group(1));
        }
        if (found.usePattern(SET).matches()) {
            return ALREADY_LOCAL.matcher(statement).matches() ? Optional.empty() : Optional.of(local(found.group(1)));
        }
        if (found.usePattern(RESET).matches()) {
            return Optional.of(
                    local(found.group(1) == null ? found.group(2) + " TO DEFAULT" : found.group(1) + " DEFAULT"));
        }
        if (found.usePattern(SET_CONFIG).matches()) {
            return Optional.of(local(assignment(found.group(1), found.group(2).replace("''", "'"))));
        }
        return Optional.empty();
    }

    /** What follows {@code SET}, for a value as a configuration file would give it. */
    static String assignment(String name, String value) {
        String spelled = name.equalsIgnoreCase("search_path") && !value.isBlank()
                ? SCHEMA.matcher(value).results().map(LocalSettings::schema).collect(joining(", "))
                : literal(value);
        return '"' + name.toLowerCase(Locale.ROOT).replace("\"", "\"\"") + "\" = " + spelled;
    }

    /** A default would count only for later transactions. */
    private static String local(String assignment) {
        return "SET LOCAL " + assignment.replaceFirst("(?i)^(\"?)default_(transaction_)", "$1$2");
    }

    private static String schema(MatchResult found) {
        String quoted = found.group(1);
        return literal(quoted == null ? found.group().toLowerCase(Locale.ROOT) : quoted.replace("\"\"", "\""));
    }

    private static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
