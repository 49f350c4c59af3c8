package io.dataxosgi.kit.jdbc.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells where a DELETE that the user has not asked for would do less than empty a table, or more. */
public final class DeleteGuard {
    private final Session session;
    private final Catalog catalog;
    private final TableRules rules;
    private final Collection<String> expected;
    private final Map<String, List<ForeignKey>> byParent = new HashMap<>();

    /**
     * Asks nothing yet.
     *
     * @param expected the names of the tables that are likely to come up, as one question for all may be much cheaper
     */
    public DeleteGuard(Session session, Catalog catalog, TableRules rules, Collection<String> expected) {
        this.session = session;
        this.catalog = catalog;
        this.rules = rules;
        this.expected = expected;
    }

    /** For when a statement may have changed the keys. */
    public void forget() {
        byParent.clear();
    }

    /** The keys by which other tables refer to one. */
    public List<ForeignKey> keysTo(String table) throws SQLException {
        Optional<String> name = rules.identify(session, table);
        if (name.isEmpty()) {
            return List.of();
        }
        if (!byParent.containsKey(name.get())) {
            Set<String> names = new HashSet<>(byParent.isEmpty() ? expected : List.of());
            names.add(name.get());
            names.forEach(parent -> byParent.put(parent, List.of()));
            byParent.putAll(rules.keysTo(session, names).stream().collect(groupingBy(ForeignKey::parent)));
        }
        return byParent.getOrDefault(name.get(), List.of());
    }

    /** The first of the keys to a table that matters, and by which some row refers to it. */
    public Optional<ForeignKey> inUse(String table, Predicate<ForeignKey> matters) throws SQLException {
        for (ForeignKey key : keysTo(table)) {
            if (matters.test(key) && isInUse(key)) {
                return Optional.of(key);
            }
        }
        return Optional.empty();
    }

    /**
     * Why a DELETE cannot stand for a TRUNCATE of a table, and the way out; if it cannot.
     *
     * @param emptied whether the job means to empty a table of some name as well
     */
    public Optional<String> objection(String table, Predicate<String> emptied) throws SQLException {
        if (rules.deletable(session, table) != TableRules.Reach.ALL) {
            return Optional.of("row security keeps this user from deleting every row of " + table
                    + "; add a policy FOR DELETE USING (true), or replace only the rows that the user may delete with"
                    + " \"preSql\": [\"DELETE FROM @table\"]");
        }
        // A deferred key is content if the parents are back by the commit.
        Predicate<ForeignKey> matters = key -> !key.child().equals(key.parent())
                && !emptied.test(key.child())
                && (key.changesChildren() || !key.deferred());
        return inUse(table, matters)
                .map(key -> describe(key) + "; keep them with \"writeMode\": \"update\" and no preSql, or give them up"
                        + " with \"DELETE FROM " + key.child().replace("\"", "\\\"") + "\" at the start of preSql");
    }

    public static String describe(ForeignKey key) {
        return "rows of " + key.child() + " refer to those of " + key.parent() + " with ON DELETE " + key.onDelete();
    }

    /** Rows that the user cannot see may be there all the same. */
    private boolean isInUse(ForeignKey key) throws SQLException {

        String referring = key.columns().stream()
                .map(column -> session.quote(column) + " IS NOT NULL")
                .collect(joining(" AND ", key.child() + " WHERE ", ""));
        return !catalog.accepts(session, "SELECT 1 FROM " + referring)
                || !catalog.showsAllRows(session, key.child())
                || session.hasRows(referring);
    }
}
