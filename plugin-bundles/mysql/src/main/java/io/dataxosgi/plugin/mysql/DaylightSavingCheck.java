package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the SQL that would pick other rows in our session than in its author's. Ours has the present offset of the
 * server's zone, so a constant from the other side of a change of the clocks is another instant there.
 */
final class DaylightSavingCheck {
    private static final Pattern CONSTANT = Pattern.compile("'(\\d{4}-?\\d\\d-?\\d\\d(?:[ T][\\d:.]+)?)'");
    private static final Pattern WHERE = Pattern.compile("(?i)\\bwhere\\b");

    /** Null for a constant that is no date. */
    private static final String SHIFT =
            "SELECT TIMESTAMPDIFF(SECOND, ?, CONVERT_TZ(?, @@global.time_zone, @@session.time_zone))";

    private static final String BETWEEN =
            "SELECT 1 FROM %s.%s WHERE %s BETWEEN ? + INTERVAL %s SECOND AND ? + INTERVAL %s SECOND LIMIT 1";
    private static final String INSTANTS = """
            SELECT table_schema, table_name, column_name FROM information_schema.columns WHERE data_type = 'timestamp'
            AND (table_schema = DATABASE() OR INSTR(?, CONCAT(table_schema, '.')) OR INSTR(?, CONCAT(table_schema, '`.')))""";

    private DaylightSavingCheck() {}

    /** Takes the query of each source by its name. */
    static void check(Session session, Map<String, String> sources) throws SQLException {
        Config config = session.config();
        if (SqlText.mentions(config.get(SessionFactory.SESSION).toString(), "time_zone")) {
            return;
        }
        for (Map.Entry<String, String> source : sources.entrySet()) {
            String[] parts = WHERE.split(source.getValue(), 2);
            String condition = parts.length == 2 ? parts[1] : "";
            Stream<String> constants = CONSTANT.matcher(condition).results().map(found -> found.group(1));
            for (String constant : constants.distinct().toList()) {
                int shift = (int) session.number(SHIFT, constant, constant);
                if (shift != 0 && hasRowsInDoubt(session, source.getValue(), condition, constant, shift)) {
                    ZoneOffset present = SessionSettings.of(session).offset();
                    ZoneOffset then = ZoneOffset.ofTotalSeconds(present.getTotalSeconds() - shift);
                    throw new JobException(config.place() + ": the SQL for " + source.getKey() + " has '" + constant
                            + "', when the server's zone was at " + spelt(then)
                            + ", but rows are read at " + spelt(present)
                            + ", so it would choose others; add \"session\": [\"SET time_zone = '" + spelt(then)
                            + "'\"], and give every constant at that offset");
                }
            }
        }
    }

    /** Whether a timestamp that the condition names has a value between the two meanings of a constant. */
    private static boolean hasRowsInDoubt(Session session, String query, String condition, String constant, int shift)
            throws SQLException {
        for (List<String> column : session.query(
                INSTANTS, row -> List.of(row.getString(1), row.getString(2), row.getString(3)), query, query)) {
            if (SqlText.mentions(query, session.quote(column.get(1)))
                    && SqlText.mentions(condition, session.quote(column.get(2)))) {
                List<String> names = session.quote(column);
                String between = BETWEEN.formatted(
                        names.get(0), names.get(1), names.get(2), Math.min(0, shift), Math.max(0, shift));
                if (!session.texts(between, constant, constant).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static String spelt(ZoneOffset offset) {
        return offset.getId().replace("Z", "+00:00");
    }
}
