package io.dataxosgi.plugin.clickhouse;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings that each request carries, since requests share no session. */
final class RequestSettings {
    private static final Pattern SET =
            Pattern.compile("(?is)\\s*SET\\s+(\\w+)\\s*=\\s*(?:'([^'\\\\]*)'|([-\\w.]+))\\s*;?\\s*");
    private static final Pattern FOR_THE_SESSION = Pattern.compile(
            "(?is)(?:\\s|(?:--|#)[^\\n]*+|/\\*.*?\\*/)*+(?:SET|USE|BEGIN|CREATE\\s+(?:OR\\s+REPLACE\\s+)?TEMPORARY)\\b.*");

    /** With other values, a query may end early or leave a shard out, and still succeed. */
    private static final Map<String, String> FOR_READING = Map.of(
            "read_overflow_mode", "throw",
            "read_overflow_mode_leaf", "throw",
            "result_overflow_mode", "throw",
            "timeout_overflow_mode", "throw",
            "group_by_overflow_mode", "throw",
            "sort_overflow_mode", "throw",
            "distinct_overflow_mode", "throw",
            "set_overflow_mode", "throw",
            "join_overflow_mode", "throw",
            "skip_unavailable_shards", "0");

    /** With other values, a batch that equals an earlier one is dropped, or the answer comes before the change. */
    private static final Map<String, String> FOR_WRITING = Map.of(
            "insert_deduplicate", "0",
            "deduplicate_insert", "disable",
            "async_insert", "0",
            "insert_distributed_sync", "1",
            "mutations_sync", "1");

    private final Map<String, String> values = new LinkedHashMap<>();

    RequestSettings(String database) {
        if (!database.isEmpty()) {
            values.put("database", database);
        }
    }

    /** Whether a statement works on a session, in a way that is not remembered here. */
    static boolean wouldBeLost(String sql) {
        return FOR_THE_SESSION.matcher(sql).matches() && !SET.matcher(sql).matches();
    }

    Map<String, String> values() {
        return values;
    }

    void remember(String sql) {
        Matcher set = SET.matcher(sql);
        if (set.matches()) {
            values.put(set.group(1), Objects.requireNonNullElse(set.group(2), set.group(3)));
        }
    }

    /** Sends only what the server knows and has otherwise, as it refuses unknown names, and changes by some users. */
    void pin(ClickhouseConnection server, Session.Purpose purpose) throws SQLException {
        Map<String, String> wanted = purpose == Session.Purpose.READ ? FOR_READING : FOR_WRITING;
        String names = wanted.keySet().stream().collect(joining("', '", "('", "')"));
        for (List<@Nullable String> row :
                server.rows("SELECT name, value FROM system.settings WHERE name IN " + names, 2)) {
            String name = String.valueOf(row.get(0));
            String value = wanted.get(name);
            if (value != null && !value.equals(row.get(1))) {
                values.putIfAbsent(name, value);
            }
        }
    }
}
