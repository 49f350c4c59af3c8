package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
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
    private static final int PAGE = 10_000;

    private record Run(BigInteger first, BigInteger last) {}

    private KeySet() {}

    /** Empty if the rows have no key that can be spelled, or are too many. */
    static Optional<String> of(Session session, JdbcSource.Table table, Selection rows) throws SQLException {
        Dialect dialect = table.dialect();
        List<String> names = session.quote(dialect.catalog().primaryKey(session, table.name()));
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
        String query = rows.of(String.join(", ", literals)).sql();
        List<List<String>> keys =
                session.connection().rows(session.syntax().firstRows(query, MOST_KEYS + 1), names.size());
        return keys.size() > MOST_KEYS ? Optional.empty() : Optional.of(in(session, names, keys));
    }

    private static Optional<String> integers(Session session, Selection rows, String key) throws SQLException {
        List<Run> runs = runs(session, rows, key);
        List<String> terms = new ArrayList<>();
        List<List<String>> singles = new ArrayList<>();
        for (Run run : runs) {
            if (run.last.subtract(run.first).compareTo(BigInteger.valueOf(SHORTEST_RUN)) >= 0) {
                terms.add(key + " BETWEEN " + run.first + " AND " + run.last);
            } else {
                Stream.iterate(run.first, next -> next.compareTo(run.last) <= 0, next -> next.add(BigInteger.ONE))
                        .forEach(single -> singles.add(List.of(single.toString())));
            }
        }
        terms.add(in(session, List.of(key), singles));
        return terms.size() > MOST_TERMS || singles.size() > MOST_KEYS || runs.size() > MOST_KEYS
                ? Optional.empty()
                : Optional.of(String.join(" OR ", terms));
    }

    /** The runs of keys, until there are too many. Old servers have no window function for it. */
    private static List<Run> runs(Session session, Selection rows, String key) throws SQLException {
        String ends = rows.of("COUNT(*), MIN(" + key + "), MAX(" + key + ")").sql();
        List<String> found = session.connection().rows(ends, 3).get(0);
        BigInteger count = new BigInteger(found.get(0));
        if (count.signum() > 0) {
            Run whole = new Run(new BigInteger(found.get(1)), new BigInteger(found.get(2)));
            if (whole.last.subtract(whole.first).add(BigInteger.ONE).equals(count)) {
                return List.of(whole);
            }
        }
        List<Run> runs = new ArrayList<>();
        List<String> page;
        do {
            String after = runs.isEmpty() ? "" : key + " > " + runs.get(runs.size() - 1).last;
            page = session.texts(
                    session.syntax().firstRows(rows.and(after).of(key).sql() + "\nORDER BY " + key, PAGE));
            for (String text : page) {
                BigInteger next = new BigInteger(text);
                boolean follows =
                        !runs.isEmpty() && next.subtract(BigInteger.ONE).equals(runs.get(runs.size() - 1).last);
                runs.add(new Run(follows ? runs.remove(runs.size() - 1).first : next, next));
            }
        } while (page.size() == PAGE && runs.size() <= MOST_KEYS);
        return runs;
    }

    private static String in(Session session, List<String> names, List<List<String>> keys) {
        return keys.isEmpty() ? "1 = 0" : session.syntax().among(names, keys);
    }
}
