package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.sql.ResultSet;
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
    private static final int PAGE = 10_000;

    private KeySet() {}

    /** Empty if the rows have no key that can be spelled, or are too many. */
    static Optional<String> of(Session session, Dialect dialect, Selection rows) throws SQLException {
        List<String> names = dialect.catalog().primaryKey(session, rows.table()).stream()
                .map(session::quote)
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        List<Column> types = dialect.catalog()
                .describe(session, rows.of(String.join(", ", names)).sql());
        if (names.size() == 1 && dialect.types().kind(types.get(0)) == Kind.LONG) {
            return integers(session, rows, names.get(0));
        }
        List<String> literals = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Optional<String> literal = dialect.keys().literal(names.get(i), types.get(i));
            if (literal.isEmpty()) {
                return Optional.empty();
            }
            literals.add(literal.get() + " AS datax_" + i);
        }
        List<List<String>> keys = session.query(
                session.syntax().firstRows(rows.of(String.join(", ", literals)).sql(), MOST_KEYS + 1), row -> {
                    List<String> key = new ArrayList<>();
                    for (int i = 1; i <= names.size(); i++) {
                        key.add(String.valueOf(row.getString(i)));
                    }
                    return key;
                });
        return keys.size() > MOST_KEYS ? Optional.empty() : Optional.of(in(session, names, keys));
    }

    private static Optional<String> integers(Session session, Selection rows, String key) throws SQLException {
        List<List<BigInteger>> runs = runs(session, rows, key);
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

    /** The first and the last key of each run, until there are too many. Old servers have no window function for it. */
    private static List<List<BigInteger>> runs(Session session, Selection rows, String key) throws SQLException {
        Optional<List<BigInteger>> only = session.query(
                        rows.of("COUNT(*), MIN(" + key + "), MAX(" + key + ")").sql(), KeySet::unbrokenRun)
                .get(0);
        if (only.isPresent()) {
            return List.of(only.get());
        }
        List<List<BigInteger>> runs = new ArrayList<>();
        List<String> page;
        do {
            String after = runs.isEmpty()
                    ? ""
                    : key + " > " + runs.get(runs.size() - 1).get(1);
            page = session.texts(
                    session.syntax().firstRows(rows.and(after).of(key).sql() + "\nORDER BY " + key, PAGE));
            for (String text : page) {
                BigInteger next = new BigInteger(text);
                boolean follows = !runs.isEmpty()
                        && runs.get(runs.size() - 1).get(1).add(BigInteger.ONE).equals(next);
                runs.add(List.of(follows ? runs.remove(runs.size() - 1).get(0) : next, next));
            }
        } while (page.size() == PAGE && runs.size() <= MOST_KEYS);
        return runs;
    }

    private static Optional<List<BigInteger>> unbrokenRun(ResultSet row) throws SQLException {
        BigInteger count = new BigInteger(row.getString(1));
        if (count.signum() == 0) {
            return Optional.empty();
        }
        BigInteger first = new BigInteger(row.getString(2));
        BigInteger last = new BigInteger(row.getString(3));
        return last.subtract(first).add(BigInteger.ONE).equals(count)
                ? Optional.of(List.of(first, last))
                : Optional.empty();
    }

    private static String in(Session session, List<String> names, List<List<String>> keys) {
        return keys.isEmpty() ? "1 = 0" : session.syntax().among(names, keys);
    }
}
