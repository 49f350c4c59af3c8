package io.dataxosgi.plugin.postgresql.schema;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the catalog's objects need, and which of them are only parts of others. Each goes by its {@link CatalogRow#key}. */
final class Dependencies {
    /** A sequence that a column owns needs it no more than any other does. */
    private static final String QUERY = """
            SELECT DISTINCT classid::regclass || ':' || objid, refclassid::regclass || ':' || refobjid, deptype FROM pg_depend
            WHERE objid >= 16384 AND refobjid >= 2200 AND deptype IN ('n', 'a', 'i', 'e') AND (classid, objid) <> (refclassid, refobjid)
              AND NOT (deptype = 'a' AND classid = 'pg_class'::regclass AND objid IN (SELECT seqrelid FROM pg_sequence))""";

    private final Map<String, String> inner = new HashMap<>();
    private final Map<String, String> attached = new HashMap<>();
    private final List<Map.Entry<String, String>> needs = new ArrayList<>();

    Dependencies(Session session) throws SQLException {
        for (List<@Nullable String> row : session.connection().rows(QUERY, 3)) {
            String object = requireNonNull(row.get(0));
            String other = requireNonNull(row.get(1));
            if ("i".equals(row.get(2)) || "e".equals(row.get(2))) {
                inner.put(object, other);
            } else {
                needs.add(Map.entry(object, other));
            }
            if ("a".equals(row.get(2))) {
                attached.put(object, other);
            }
        }
    }

    /** Whether it comes with another, as a table's row type does, or an extension's function. */
    boolean isInner(String key) {
        return inner.containsKey(key);
    }

    /** The one of some objects whose statements make it. */
    Optional<String> makerOf(String key, Set<String> objects) {
        return Stream.iterate(key, Objects::nonNull, part -> inner.getOrDefault(part, attached.get(part)))
                .limit(10)
                .filter(objects::contains)
                .findFirst();
    }

    /** Which of some objects each of them needs. */
    Map<String, Set<String>> among(Set<String> objects) {
        Map<String, Set<String>> all = new HashMap<>();
        for (Map.Entry<String, String> need : needs) {
            makerOf(need.getKey(), objects)
                    .ifPresent(object -> makerOf(need.getValue(), objects)
                            .filter(not(object::equals))
                            .ifPresent(needed -> all.computeIfAbsent(object, any -> new TreeSet<>())
                                    .add(needed)));
        }
        return all;
    }
}
