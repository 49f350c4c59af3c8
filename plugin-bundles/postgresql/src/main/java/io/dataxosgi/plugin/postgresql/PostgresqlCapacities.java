package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.SecondDigits;
import io.dataxosgi.kit.jdbc.types.TextLength;
import io.dataxosgi.plugin.postgresql.binary.BinaryNumeric;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL's columns keep. Arrays, ranges and composites round their parts as columns of those types would. */
record PostgresqlCapacities(Session session) {
    private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.|\"\")*+)\"";
    private static final Pattern ELEMENT = Pattern.compile("(?s)" + QUOTED + "|([^{},\\s\"][^{},]*+)");
    private static final Pattern FIELD = Pattern.compile("(?s)\\G(?:^\\s*[(\\[]|,)(?:" + QUOTED + "|([^,)\\]]*+))");
    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d[ T][0:.]*[1-9][\\d:.]*(?<=:\\d\\d|\\.\\d{1,9})");
    private static final String USES = "SELECT atttypid, atttypmod FROM pg_attribute WHERE attrelid = ";
    private static final int MICRO_DIGITS = 6;

    /** What a type modifier counts besides a length. */
    private static final int HEADER = 4;

    private record Use(String type, int modifier) {
        static Use of(ResultSet row) throws SQLException {
            return new Use(row.getString(1), row.getInt(2));
        }
    }

    private record Type(String name, String sort, Use base, String element, String table, String subtype) {}

    Capacity of(String table, Column column) throws SQLException {
        List<Use> uses = session.query(USES + "?::regclass AND attname = ?", Use::of, table, column.name());
        return uses.isEmpty() ? Capacity.ANY : of(uses.get(0));
    }

    private Capacity of(Use use) throws SQLException {
        Type type = session.query(
                        """
                        SELECT typbasetype, typtypmod, typname, CASE WHEN typlen = -1 AND typelem <> 0 AND typtype = 'b'
                          THEN 'a' ELSE typtype::text END, typelem, typrelid,
                          coalesce((SELECT rngsubtype FROM pg_range WHERE rngtypid = t.oid), 0) FROM pg_type t WHERE oid = ?::oid""",
                        row -> new Type(
                                row.getString(3),
                                row.getString(4),
                                Use.of(row),
                                row.getString(5),
                                row.getString(6),
                                row.getString(7)),
                        use.type())
                .get(0);
        return switch (type.sort()) {
            case "d" -> of(type.base());
            case "a" -> parts(ELEMENT, List.of(of(new Use(type.element(), use.modifier()))));
            case "r" -> parts(FIELD, List.of(of(new Use(type.subtype(), -1))));
            case "c" -> parts(FIELD, fields(type.table()));
            default -> ofBase(type.name(), use.modifier());
        };
    }

    private List<Capacity> fields(String table) throws SQLException {
        List<Capacity> fields = new ArrayList<>();
        String query = USES + "?::oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum";
        for (Use field : session.query(query, Use::of, table)) {
            fields.add(of(field));
        }
        return fields;
    }

    private Capacity ofBase(String name, int modifier) throws SQLException {
        return switch (name) {
            case "numeric" -> modifier < HEADER ? Capacity.ANY : places(modifier - HEADER);
            case "varchar", "bpchar" -> characters(modifier - HEADER);
            case "time", "timetz", "timestamp", "timestamptz" ->
                new SecondDigits(modifier < 0 ? MICRO_DIGITS : modifier);
            case "date" ->
                text -> TIME_OF_DAY.matcher(text).find() ? Capacity.quoted(text) + " would lose its time of day" : null;
            case "interval" -> new IntervalCapacity(modifier);
            case "money" -> Money.of(session).capacity();
            case "name" -> text -> cutTo(PostgresqlConnector.LONGEST_NAME, text);
            // A byte beyond ASCII is written in octal.
            case "char" -> text -> text.matches("\\\\[0-3][0-7]{2}") ? null : cutTo(1, text);
            case "oid" ->
                text -> text.matches("\\s*(-|\\+?\\d{11}).*") ? Capacity.quoted(text) + " would wrap around" : null;
            default -> Capacity.ANY;
        };
    }

    static Capacity places(int stored) {
        return new DecimalPlaces(BinaryNumeric.scale(stored));
    }

    static Capacity characters(int size) {
        return size > 0 ? new TextLength(size, TextLength.Unit.CHARACTER) : Capacity.ANY;
    }

    private static @Nullable String cutTo(int bytes, String text) {
        return text.getBytes(UTF_8).length > bytes
                ? Capacity.quoted(text) + " would be cut to " + bytes + " bytes"
                : null;
    }

    /** The last capacity also serves all further parts. */
    private static Capacity parts(Pattern pattern, List<Capacity> capacities) {
        if (capacities.stream().allMatch(capacity -> capacity == Capacity.ANY)) {
            return Capacity.ANY;
        }
        return text -> {
            Matcher part = pattern.matcher(text);
            for (int i = 0; part.find(); i++) {
                String quoted = part.group(1);
                String value = quoted == null ? part.group(2) : quoted.replaceAll("(?s)\\\\(.)|\"(\")", "$1$2");
                String loss = quoted == null && value.equalsIgnoreCase("NULL")
                        ? null
                        : capacities.get(Math.min(i, capacities.size() - 1)).loss(value);
                if (loss != null) {
                    return loss;
                }
            }
            return null;
        };
    }
}
