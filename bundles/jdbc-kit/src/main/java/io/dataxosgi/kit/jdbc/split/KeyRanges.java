package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Cuts the rows of a table into ranges of a key that hold about as many rows each. */
public final class KeyRanges {
    private static final int SMALLEST_SAMPLE = 2000;
    private static final int SAMPLES_PER_RANGE = 20;
    private static final int MOST_CHAINED = 100;
    private static final int SMALL_ROWS = 250_000;
    /** The most key values per row at which equal steps through a unique key still give fair ranges. */
    private static final int DENSE = 2;

    private final Session session;
    private final Catalog catalog;
    private final Selection rows;
    private final KeyOrder key;
    private final boolean uniqueInteger;

    public KeyRanges(
            Session session, Catalog catalog, TypeMappings types, KeySupport keys, Selection rows, String splitPk)
            throws SQLException {
        this.catalog = catalog;
        this.session = session;
        this.rows = rows;

        List<Column> type = catalog.describeTypes(session, rows.of(splitPk).sql());
        if (type.size() != 1) {
            throw new SQLException("it is not one column");
        }
        key = keys.splitKey(session, rows.table(), "(" + splitPk + ")", type.get(0));
        uniqueInteger = types.kind(type.get(0)) == Kind.LONG
                && catalog.primaryKey(session, rows.table())
                        .equals(List.of(type.get(0).name()));
    }

    /** Fails if the database cannot order the key. */
    public void probe() throws SQLException {
        key.probe(session, catalog, rows);
    }

    /**
     * Conditions that match each row exactly once: open at both ends, with one for null keys at the end. An empty
     * condition matches all.
     */
    public List<String> conditions(int count) throws SQLException {
        List<String> boundaries = uniqueInteger ? equalSteps(count) : List.of();
        boolean chained = false;
        if (boundaries.isEmpty()) {
            chained = !key.sortsAsItCompares();
            boundaries = quantiles(chained ? Math.min(count, MOST_CHAINED) : count);
        }
        if (boundaries.isEmpty()) {
            return List.of("");
        }
        List<String> conditions = new ArrayList<>();
        String from = "";
        for (String boundary : boundaries) {
            conditions.add(from + (from.isEmpty() ? "" : " AND ") + key.key() + " < " + boundary);
            // A range that also excludes all before it overlaps with none, in whatever order the boundaries are.
            from = key.key() + " >= " + boundary + (chained && !from.isEmpty() ? " AND " + from : "");
        }
        conditions.add(from);
        conditions.add(key.isNull());
        return conditions;
    }

    /** Whether the table's statistics say that each of so many ranges is read in a moment. */
    public boolean areSmall(int count) {
        return key instanceof SplitKey known
                && known.sortsAsItCompares()
                && known.estimatedRows() > 0
                && known.estimatedRows() / count <= SMALL_ROWS;
    }

    /** The least multiple of the channels that gives small ranges, up to a limit. */
    public int fewestSmall(int channels, int most) {
        int count = channels;
        while (count < most && !areSmall(count)) {
            count += channels;
        }
        return Math.min(count, most);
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
        if (span.doubleValue() > (double) DENSE * key.estimatedRows(session, rows)) {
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
        List<String> sample = key.sample(session, rows, Math.max(SMALLEST_SAMPLE, SAMPLES_PER_RANGE * count));
        return IntStream.range(1, sample.isEmpty() ? 0 : count)
                .mapToObj(i -> sample.get((int) ((long) i * sample.size() / count)))
                .filter(boundary -> !boundary.equals(sample.get(0)))
                .distinct()
                .toList();
    }
}
