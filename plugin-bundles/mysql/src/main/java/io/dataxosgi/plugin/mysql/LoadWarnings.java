package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The rows that a LOAD DATA has warned of, counted from 0. MariaDB tells them since 10.7; MySQL does not.
 *
 * @param skipped the server's reason for each row that it left out
 * @param altered the rows that it stored with another value
 */
record LoadWarnings(Map<Integer, String> skipped, BitSet altered) {
    /** The server walks its list for each warning that is asked for. */
    static final int MOST = 2000;

    private static final int CHECK = 4025;

    /** Besides a check: a taken key, and a missing parent. */
    private static final Set<Integer> SKIPS = Set.of(CHECK, 1062, 1452, 1586);

    private static final String ROW_NUMBERS = """
            BEGIN NOT ATOMIC DECLARE number INT; DECLARE numbers TEXT DEFAULT '';
            FOR warning IN 1..%s DO
                GET DIAGNOSTICS CONDITION warning number = ROW_NUMBER; SET numbers = CONCAT(numbers, number, ',');
            END FOR;
            SELECT numbers; END""";

    private record Warning(int code, String message) {}

    static LoadWarnings none() {
        return new LoadWarnings(Map.of(), new BitSet());
    }

    /** Has the session keep enough warnings, and returns whether the server can tell their rows. */
    static boolean enable(Session session) throws SQLException {
        boolean able = session.texts("SELECT 0 /*M!100700 + (@@sql_mode NOT LIKE '%ORACLE%') */")
                .contains("1");
        if (able) {
            session.execute("SET max_error_count = " + MOST);
        }
        return able;
    }

    /** Must follow the load at once. */
    static LoadWarnings read(Session session, int rows) throws SQLException {
        List<Warning> warnings =
                session.query("SHOW WARNINGS", row -> new Warning(row.getInt("Code"), row.getString("Message")));
        String[] numbers = rowNumbers(session, warnings.size());
        LoadWarnings found = new LoadWarnings(new TreeMap<>(), new BitSet());
        // The server's count stands still at a row that fails a check.
        int uncounted = 0;
        for (int i = 0; i < warnings.size(); i++) {
            Warning warning = warnings.get(i);
            int row = Integer.parseInt(numbers[i]) - 1 + uncounted;
            if (row < 0 || row >= rows) {
                return none();
            }
            if (SKIPS.contains(warning.code())) {
                found.skipped.put(row, warning.message());
            } else {
                found.altered.set(row);
            }
            uncounted += warning.code() == CHECK ? 1 : 0;
        }
        return found;
    }

    /** The driver does not take a block for a query. */
    private static String[] rowNumbers(Session session, int warnings) throws SQLException {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.execute(ROW_NUMBERS.formatted(warnings));
            ResultSet result = statement.getResultSet();
            result.next();
            return result.getString(1).split(",");
        }
    }
}
