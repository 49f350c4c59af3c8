package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;

/**
 * How a database cuts a table by one key. The database orders the boundaries and spells them itself, so no collation
 * or type is imitated here. Every string is SQL.
 *
 * @param key what is compared with the boundaries
 * @param boundary makes a boundary of a row; its results must sort as {@code key} compares with them
 * @param literal spells the boundary {@code k} as an SQL constant; null to pass it over
 * @param isNull finds the rows whose key is null
 * @param random a random number
 * @param estimatedRows from the table's statistics; 0 if there are none
 * @param sortsAsItCompares false if constants may not be exact: each range then excludes all before it, and no read goes
 *     on from the middle of one
 */
public record SplitKey(
        String key,
        String boundary,
        String literal,
        String isNull,
        String random,
        long estimatedRows,
        Sampling sampling,
        boolean sortsAsItCompares)
        implements KeyOrder {
    /** Narrows a selection to about a fraction of its rows, as cheaply as the database can. */
    @FunctionalInterface
    public interface Sampling {
        Selection narrow(Selection rows, double fraction);

        /** Tests each row against a random number between 0 and 1. */
        static Sampling by(String random) {
            return (rows, fraction) -> rows.and(random + " < " + fraction);
        }
    }

    @Override
    public long estimatedRows(Session session, Selection rows) {
        return estimatedRows;
    }

    @Override
    public void probe(Session session, Catalog catalog, Selection rows) throws SQLException {
        catalog.describe(session, sampleQuery(session, rows, 1));
    }

    /** A filter that leaves too few rows widens the sample. */
    @Override
    public List<String> sample(Session session, Selection rows, int size) throws SQLException {
        // Ten times as many as are kept, since a sample of whole pages holds runs of neighbours.
        double fraction = 10.0 * size / Math.max(1, estimatedRows);
        while (true) {
            Selection source = fraction < 1 ? sampling.narrow(rows, fraction) : rows;
            List<String> sample = session.texts(sampleQuery(session, source, size));
            if (fraction >= 1 || sample.size() >= size / 4) {
                return sample.stream().filter(Objects::nonNull).toList();
            }
            fraction *= 10.0 * size / Math.max(1, sample.size());
        }
    }

    /** Spells the value of another expression than {@code k}. */
    public String literalOf(String expression) {
        return literal.replaceAll("\\bk\\b", Matcher.quoteReplacement(expression));
    }

    private String sampleQuery(Session session, Selection source, int size) {
        String keys = source.of(boundary + " AS k").and("NOT (" + isNull + ")").sql();
        return "SELECT " + literal + " AS spelled FROM ("
                + session.syntax().firstRows(keys + " ORDER BY " + random, size) + ") sampled ORDER BY k";
    }
}
