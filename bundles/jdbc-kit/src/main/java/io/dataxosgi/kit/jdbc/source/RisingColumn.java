package io.dataxosgi.kit.jdbc.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The column that an incremental job goes by, in one table. Values are {@link ValueText} texts, and conditions SQL. */
final class RisingColumn {
    /** Of a digest of a row's primary key and rising column: 48 bits in Base64. */
    private static final int DIGEST_LENGTH = 8;
    /** Allows for any time zone. */
    private static final Duration LEEWAY = Duration.ofDays(1);

    /** Later than zero dates and other stand-ins for "long ago", of which no constant can be made. */
    private static final LocalDate LONG_AGO = LocalDate.of(1000, 1, 2);

    private final Session session;
    private final Dialect dialect;
    private final JdbcSource.Table table;
    private final Config settings;
    private final Column type;
    private final Kind kind;
    private final String sql;
    private final boolean normalized;

    /** Looks the column up. A watermark tells whether a column of loose type holds numbers or times. */
    RisingColumn(Session session, JdbcSource.Table table, Config settings, Optional<String> watermark)
            throws SQLException {
        this.session = session;
        this.dialect = table.dialect();
        this.table = table;
        this.settings = settings;
        String given = "(" + settings.get(ReaderParameters.RISING_COLUMN) + ")";
        type = dialect.catalog().describe(session, table.rows().of(given).sql()).get(0);
        kind = dialect.types().kind(type);
        Optional<String> normal = dialect.keys().normalTime(given).filter(form -> !isNumeric());
        Optional<String> sample = normal.isEmpty() || watermark.isPresent() ? watermark : greatest(given, "");
        normalized = normal.isPresent()
                && sample.filter(value -> !ValueText.isNumber(value)).isPresent();
        sql = normalized ? normal.orElseThrow() : given;
        if (normalized && watermark.isEmpty() && greatest(sql, "").isEmpty()) {
            throw noWatermark(sample.orElseThrow());
        }
    }

    String is(String operator, String value) {
        return sql + " " + operator + " " + constant(value);
    }

    /** Where the column cannot be null, the test is left out, as some databases would scan the table for it. */
    String orNull(String condition) {
        return type.nullable() || !dialect.types().hasStrictTypes()
                ? "(" + condition + " OR " + sql + " IS NULL)"
                : condition;
    }

    static boolean isInTheFuture(String value) {
        return ValueText.isTime(value)
                && ValueText.instant(value, ZoneOffset.UTC)
                        .isAfter(Instant.now().plus(LEEWAY));
    }

    /** The greatest value from a given one on. Times in the future do not count: later rows would lie behind them. */
    Optional<String> top(Optional<String> from) throws SQLException {
        String newer = from.map(value -> is(">=", value)).orElse("");
        Optional<String> top = greatest(sql, newer);
        if (top.filter(value -> isInTheFuture(value) || isOddTime(value)).isPresent()) {
            String present = is("<=", startOf(LocalDate.ofInstant(Instant.now().plus(LEEWAY), ZoneOffset.UTC)));
            top = greatest(sql, newer.isEmpty() ? present : newer + " AND " + present);
        }
        if (top.isPresent() && from.isPresent() && ValueText.isNumber(top.get()) != ValueText.isNumber(from.get())) {
            throw noWatermark(top.get());
        }
        return top.or(() -> from);
    }

    /**
     * Narrows a lower bound, which may be empty, to some of the newest rows up to a value. Rows of equal value are never
     * parted, so there are more only if they all have that value.
     */
    String newest(int rows, String bound, String top) throws SQLException {
        Selection values = table.rows().and(bound).and(is("<=", top)).of(sql + " AS datax_value");
        String first = session.syntax().firstRows(values.sql() + "\nORDER BY datax_value DESC", rows + 1);
        String query = "SELECT COUNT(*), " + dialect.keys().watermark("MIN(datax_value)", type) + " FROM (" + first
                + ") newest";
        List<@Nullable String> found = session.connection().rows(query, 2).get(0);
        String below = found.get(1);
        if (below == null || below.isEmpty() || Long.parseLong(found.get(0)) <= rows) {
            return bound;
        }
        return below.equals(top) ? is(">=", top) : is(">", isOddTime(below) ? startOf(LONG_AGO) : below);
    }

    long count(String... conditions) throws SQLException {
        Selection rows = table.rows().of("COUNT(*)");
        for (String condition : conditions) {
            rows = rows.and(condition);
        }
        return session.number(rows.sql());
    }

    /** Fails unless a text is a value of the column. */
    String constant(String text) {
        // SQLite may keep a time as a number, or in a column of text.
        boolean loose = !dialect.types().hasStrictTypes() && !type.type().matches(".*(char|text|clob).*");
        if (ValueText.isNumber(text) && (isNumeric() || loose)) {
            return text;
        }
        if (!ValueText.isTime(text) || isNumeric()) {
            throw noWatermark(text);
        }
        if (kind == Kind.INSTANT && dialect.types().hasStrictTypes()) {
            // Without an offset, the text needs the job's zone.
            ValueText.instant(text, session.context()::instantOf);
        }
        return dialect.keys().constant(text, type, session.context());
    }

    private Optional<String> greatest(String value, String condition) throws SQLException {
        Selection greatest = table.rows().and(condition).of(dialect.keys().watermark("MAX(" + value + ")", type));
        return Optional.ofNullable(session.texts(greatest.sql()).get(0));
    }

    private String startOf(LocalDate day) {
        return day + (kind == Kind.INSTANT ? " 00:00:00Z" : "");
    }

    private boolean isNumeric() {
        return List.of(Kind.LONG, Kind.DECIMAL, Kind.DOUBLE).contains(kind);
    }

    /** Such as {@code infinity} or {@code 0000-00-00}. */
    private boolean isOddTime(String value) {
        boolean times =
                normalized || List.of(Kind.DATE, Kind.DATE_TIME, Kind.INSTANT).contains(kind);
        return times && !ValueText.isTime(value) && !ValueText.isNumber(value);
    }

    private JobException noWatermark(String text) {
        return settings.error(
                ReaderParameters.RISING_COLUMN,
                "\"" + text + "\" cannot be the watermark of " + table.name() + "; it must be a number"
                        + " in a numeric column, or a time such as 2025-07-01 09:00:00, and not now one and now the other");
    }

    /** The digests of the rows that meet a condition, or of as many as are asked for. */
    String digestsOf(String condition, int most) throws SQLException {
        return String.join("", digests(condition, most));
    }

    /** Whether a row meets the condition that is not among the known. Rows that are gone do not matter. */
    boolean anyBeyond(String known, String condition) throws SQLException {
        Map<String, Integer> left = new HashMap<>();
        for (int at = 0; at < known.length(); at += DIGEST_LENGTH) {
            left.merge(known.substring(at, at + DIGEST_LENGTH), 1, Integer::sum);
        }
        for (String digest : digests(condition, known.length() / DIGEST_LENGTH + 1)) {
            if (left.merge(digest, -1, Integer::sum) < 0) {
                return true;
            }
        }
        return false;
    }

    private List<String> digests(String condition, int most) throws SQLException {
        List<String> parts = new ArrayList<>();
        parts.add(dialect.keys().literal(sql, type).orElse(sql) + " AS datax_value");
        for (String key : dialect.catalog().primaryKey(session, table.name())) {
            parts.add(session.quote(key) + " AS datax_" + parts.size());
        }
        String query = table.rows().and(condition).of(String.join(", ", parts)).sql();
        return session.connection().rows(session.syntax().firstRows(query, most), parts.size()).stream()
                .map(RisingColumn::digest)
                .toList();
    }

    private static String digest(List<@Nullable String> values) {
        long bits = UUID.nameUUIDFromBytes(values.toString().getBytes(UTF_8)).getMostSignificantBits();
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
        return Base64.getUrlEncoder().encodeToString(bytes).substring(0, DIGEST_LENGTH);
    }
}
