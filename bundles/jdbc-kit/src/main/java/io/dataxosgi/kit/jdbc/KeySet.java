package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Spells the primary keys of some rows as one condition. Runs of consecutive integers take one term each. */
final class KeySet {
    static final int MOST_KEYS = 10_000;
    /** SQLite nests no deeper than 1,000. */
    private static final int MOST_TERMS = 400;

    private static final int SHORTEST_RUN = 100;

    private KeySet() {}

    /** Empty if the rows have no key that can be spelled, or are too many. */
    static Optional<String> of(Session session, Selection rows) throws SQLException {
        Dialect dialect = session.dialect();
        List<String> names = dialect.primaryKey(session, rows.table()).stream()
                .map(dialect::quote)
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        List<Column> types =
                dialect.describe(session, rows.of(String.join(", ", names)).sql());
        if (names.size() == 1 && dialect.kind(types.get(0)) == Kind.LONG) {
            return integers(session, rows, names.get(0));
        }
        List<String> literals = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Optional<String> literal = dialect.literal(names.get(i), types.get(i));
            if (literal.isEmpty()) {
                return Optional.empty();
            }
            literals.add(literal.get() + " AS datax_" + i);
        }
        List<List<String>> keys = session.query(
                dialect.firstRows(rows.of(String.join(", ", literals)).sql(), MOST_KEYS + 1), row -> {
                    List<String> key = new ArrayList<>();
                    for (int i = 1; i <= names.size(); i++) {
                        key.add(String.valueOf(row.getString(i)));
                    }
                    return key;
                });
        return keys.size() > MOST_KEYS ? Optional.empty() : Optional.of(in(session, names, keys));
    }

    private static Optional<String> integers(Session session, Selection rows, String key) throws SQLException {
        // A key plus its rank from the top is the same throughout a run.
        String ranked = rows.of(key + " AS k, ROW_NUMBER() OVER (ORDER BY " + key + " DESC) AS n")
                .sql();
        List<List<BigInteger>> runs = session.query(
                session.dialect()
                        .firstRows(
                                "SELECT MIN(k) AS low, MAX(k) AS high FROM (" + ranked
                                        + ") ranked GROUP BY CAST(k AS DECIMAL(38)) + n ORDER BY 1",
                                MOST_KEYS + 1),
                row -> List.of(new BigInteger(row.getString(1)), new BigInteger(row.getString(2))));
        List<String> terms = new ArrayList<>();
        List<List<String>> singles = new ArrayList<>();
        for (List<BigInteger> run : runs) {
            BigInteger last = run.get(1);
            if (last.subtract(run.get(0)).compareTo(BigInteger.valueOf(SHORTEST_RUN)) >= 0) {
                terms.add(key + " BETWEEN " + run.get(0) + " AND " + last);
            } else {
                Stream.iterate(run.get(0), next -> next.compareTo(last) <= 0, next -> next.add(BigInteger.ONE))
                        .forEach(single -> singles.add(List.of(single.toString())));
            }
        }
        terms.add(in(session, List.of(key), singles));
        return terms.size() > MOST_TERMS || singles.size() > MOST_KEYS || runs.size() > MOST_KEYS
                ? Optional.empty()
                : Optional.of(String.join(" OR ", terms));
    }

    private static String in(Session session, List<String> names, List<List<String>> keys) {
        return keys.isEmpty() ? "1 = 0" : session.dialect().among(names, keys);
    }
}
