package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts the rows of a table into ranges of a key that hold about as many rows each. */
final class KeyRanges {
    private static final int SMALLEST_SAMPLE = 2000;
    private static final int SAMPLES_PER_RANGE = 20;
    /** The most key values per row at which equal steps through a unique key still give fair ranges. */
    private static final int DENSE = 2;

    private final Session session;
    private final Selection rows;
    private final SplitKey key;
    private final boolean uniqueInteger;

    KeyRanges(Session session, Selection rows, String splitPk) throws SQLException {
        this.session = session;
        this.rows = rows;
        Dialect dialect = session.dialect();
        List<Column> type = dialect.describe(session, rows.of(splitPk).sql());
        if (type.size() != 1) {
            throw new SQLException("it is not one column");
        }
        key = dialect.splitKey(session, rows.table(), "(" + splitPk + ")", type.get(0));
        uniqueInteger = dialect.kind(type.get(0)) == Kind.LONG
                && dialect.primaryKey(session, rows.table())
                        .equals(List.of(type.get(0).name()));
    }

    /** Fails if the database cannot order the key. */
    void probe() throws SQLException {
        session.dialect().describe(session, sampleQuery(rows, 1));
    }

    /**
     * Conditions that match each row exactly once: open at both ends, with one for null keys at the end. An empty
     * condition matches all.
     */
    List<String> conditions(int count) throws SQLException {
        List<String> boundaries = uniqueInteger ? equalSteps(count) : List.of();
        if (boundaries.isEmpty()) {
            boundaries = quantiles(count);
        }
        if (boundaries.isEmpty()) {
            return List.of("");
        }
        List<String> conditions = new ArrayList<>();
        String from = "";
        for (String boundary : boundaries) {
            conditions.add(from + (from.isEmpty() ? "" : " AND ") + key.key() + " < " + boundary);
            from = key.key() + " >= " + boundary;
        }
        conditions.add(from);
        conditions.add(key.isNull());
        return conditions;
    }

    /** Takes two index look-ups. Empty if the keys have large gaps. */
    private List<String> equalSteps(int count) throws SQLException {
        // SQLite scans the table if one query asks for both ends.
        Optional<BigInteger> min = end("MIN");
        Optional<BigInteger> max = end("MAX");
        if (min.isEmpty() || max.isEmpty()) {
            return List.of();
        }
        BigInteger span = max.get().subtract(min.get()).add(BigInteger.ONE);
        if (span.doubleValue() > (double) DENSE * key.estimatedRows()) {
            return List.of();
        }
        return IntStream.range(1, count)
                .mapToObj(i -> span.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(count)))
                .filter(step -> step.signum() > 0)
                .map(step -> min.get().add(step).toString())
                .distinct()
                .toList();
    }

    private Optional<BigInteger> end(String aggregate) throws SQLException {
        String sql = rows.of(aggregate + "(" + key.key() + ")").sql();
        return Optional.ofNullable(session.texts(sql).get(0))
                .filter(text -> text.matches("-?\\d+"))
                .map(BigInteger::new);
    }

    private List<String> quantiles(int count) throws SQLException {
        List<String> sample = sample(count);
        return sample.isEmpty()
                ? sample
                : IntStream.range(1, count)
                        .mapToObj(i -> sample.get((int) ((long) i * sample.size() / count)))
                        .filter(boundary -> !boundary.equals(sample.get(0)))
                        .distinct()
                        .toList();
    }

    /** Boundaries of random rows, in the database's order. A filter that leaves too few widens the sample. */
    private List<String> sample(int count) throws SQLException {
        int size = Math.max(SMALLEST_SAMPLE, SAMPLES_PER_RANGE * count);
        // Ten times as many as are kept, since a sample of whole pages holds runs of neighbours.
        double fraction = 10.0 * size / Math.max(1, key.estimatedRows());
        while (true) {
            Selection source = fraction < 1 ? key.sampling().narrow(rows, fraction) : rows;
            List<String> sample = session.texts(sampleQuery(source, size));
            if (fraction >= 1 || sample.size() >= size / 4) {
                return sample.stream().filter(Objects::nonNull).toList();
            }
            fraction *= 10.0 * size / Math.max(1, sample.size());
        }
    }

    private String sampleQuery(Selection source, int size) {
        String keys = source.of(key.boundary() + " AS k")
                .and("NOT (" + key.isNull() + ")")
                .sql();
        return "SELECT " + key.literal() + " AS spelled FROM (" + keys + " ORDER BY " + key.random() + " LIMIT " + size
                + ") sampled ORDER BY k";
    }
}
