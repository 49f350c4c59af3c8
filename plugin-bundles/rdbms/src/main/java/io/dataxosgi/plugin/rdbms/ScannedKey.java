package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.spi.row.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds boundaries by reading a key in order, since databases agree on no way to sample or to spell a constant. */
record ScannedKey(String key, Kind kind, Vendor vendor) implements KeyOrder {
    private static final int FETCH_SIZE = 10_000;
    /** Databases differ on backslashes, and on characters that they did not give. Other keys serve as well. */
    private static final Pattern PLAIN_TEXT = Pattern.compile("[^\\\\\\p{Cntrl}\\uFFFD]{1,200}");

    /** To MySQL a zero date is null, and yet below every boundary. */
    @Override
    public String isNull() {
        return key + " IS NULL AND CASE WHEN " + key + " = " + key + " THEN 1 ELSE 0 END = 0";
    }

    @Override
    public long estimatedRows(Session session, Selection rows) throws SQLException {
        return session.number(rows.of("COUNT(*)").sql());
    }

    /** An enum, for one, sorts by position and compares as text. */
    @Override
    public boolean sortsAsItCompares() {
        return false;
    }

    /** Also tries the constant of one key, while the target is still untouched. */
    @Override
    public void probe(Session session, Catalog catalog, Selection rows) throws SQLException {
        catalog.describe(session, keys(rows) + " ORDER BY 1");
        Optional<String> constant;
        try (Statement statement = session.jdbc().createStatement()) {
            statement.setMaxRows(1);
            ResultSet first = statement.executeQuery(keys(rows));
            constant = first.next() ? spell(first) : Optional.empty();
        }
        catalog.describe(
                session,
                keys(rows.and(constant.map(value -> key + " < " + value).orElse(""))
                        .and(isNull())));
    }

    /** Keeps every nth key, and doubles n whenever there are too many. */
    @Override
    public List<String> sample(Session session, Selection rows, int size) throws SQLException {
        session.connection().beginTransactions();
        ResultSet keys = vendor.stream(session.jdbc(), keys(rows) + " ORDER BY 1", FETCH_SIZE);
        List<String> sample = new ArrayList<>();
        try (Statement statement = keys.getStatement()) {
            long step = 1;
            for (long n = 0; keys.next(); n++) {
                if (n % step == 0) {
                    spell(keys).ifPresent(sample::add);
                }
                if (sample.size() == 2 * size) {
                    sample = new ArrayList<>(IntStream.range(0, size)
                            .map(i -> 2 * i)
                            .mapToObj(sample::get)
                            .toList());
                    step *= 2;
                }
            }
        }
        // An error in a transaction would spoil the questions about the next table.
        if (!session.isInSnapshot() && !session.jdbc().getAutoCommit()) {
            session.jdbc().setAutoCommit(true);
        }
        return sample;
    }

    private String keys(Selection rows) {
        return rows.of(key).and(key + " IS NOT NULL").sql();
    }

    /** The constant need not be exact: any constants cut the rows into ranges. */
    private Optional<String> spell(ResultSet row) throws SQLException {
        if (vendor.hasTypedColumns() && kind == Kind.BYTES && vendor != Vendor.POSTGRESQL) {
            byte[] bytes = row.getBytes(1);
            return Optional.of("X'" + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 64)) + "'");
        }
        String text = row.getString(1);
        if (text == null || !PLAIN_TEXT.matcher(text).matches()) {
            return Optional.empty();
        }
        return switch (kind) {
            case LONG, FLOAT, DOUBLE, DECIMAL, BOOLEAN ->
                Optional.of(text.matches("(?i)-?\\d*\\.?\\d+(e[-+]?\\d+)?|true|false") ? text : quoted(text));
            case DATE -> escaped("d", text, TimestampGetter.isOrdinary(text + " 00:00"));
            case TIME -> escaped("t", text.replaceFirst("\\..*", ""), TimestampGetter.isOrdinary("2000-01-01 " + text));
            case DATE_TIME -> escaped("ts", text, TimestampGetter.isOrdinary(text));
            default -> Optional.of(quoted(text));
        };
    }

    private Optional<String> escaped(String type, String text, boolean ordinary) {
        return Optional.of(vendor.takesDatesAsText() ? quoted(text) : "{" + type + " " + quoted(text) + "}")
                .filter(constant -> ordinary);
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
