package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds the SQL that would pick other rows in our session than in its author's. With no zone named, ours is in UTC: the
 * driver overrides the server's own zone, which can then no longer be asked for.
 */
final class SessionZoneCheck {
    /** The zones that are set for this role or database, and that of the log, which initdb sets with the server's. */
    private static final String SIGNS = """
            SELECT substr(entry, length('timezone=') + 1) FROM (SELECT unnest(setconfig) AS entry FROM pg_db_role_setting
              WHERE setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
              AND setrole IN (0, (SELECT oid FROM pg_roles WHERE rolname = session_user))) settings
            WHERE entry ILIKE 'timezone=%'
            UNION ALL SELECT setting FROM pg_settings WHERE name = 'log_timezone'""";

    private static final Pattern UTC = Pattern.compile("(?i)(etc/)?(utc|uct|gmt|zulu|universal)0?");
    private static final Pattern ANY_CLOCK = Pattern.compile("(?i)\\b(current_date|localtime|localtimestamp)\\b");
    private static final Pattern LOCAL_CONSTANT =
            Pattern.compile("(?i)'(\\d{4}-?\\d\\d-?\\d\\d([ T][\\d:.]+)?|today|yesterday|tomorrow)'");

    private SessionZoneCheck() {}

    /** Takes the query of each source by its name. */
    static void check(Session session, Map<String, String> sources) throws SQLException {
        if (session.context().namedZone().isPresent()
                || sources.values().stream().noneMatch(SessionZoneCheck::mayGoByZone)) {
            return;
        }
        List<String> others = session.texts(SIGNS).stream()
                .filter(zone -> !UTC.matcher(zone).matches())
                .toList();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            if (!others.isEmpty() && goesByZone(session, source.getValue())) {
                session.context()
                        .zone("the SQL for " + source.getKey()
                                + " goes by the session's zone, which on this server may be " + others.get(0));
            }
        }
    }

    private static boolean mayGoByZone(String query) {
        return ANY_CLOCK.matcher(query).find() || LOCAL_CONSTANT.matcher(query).find();
    }

    /** Only the plan tells whether a constant is taken for an instant. */
    private static boolean goesByZone(Session session, String query) throws SQLException {
        return ANY_CLOCK.matcher(query).find()
                || (mayGoByZone(query)
                        && query.matches("(?is)\\s*(select|with)\\b[^;]*")
                        && String.join(" ", session.texts("EXPLAIN VERBOSE " + query))
                                .contains("'::timestamp with time zone"));
    }
}
