package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.OwnTables;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.NamePattern;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses a reader's tables by their names. */
final class TablePattern {

    private TablePattern() {}

    static List<JdbcSource> find(Database database, Session session) {
        Config config = database.config();
        Predicate<String> chosen = matching(config.get(ReaderParameters.TABLE_PATTERN));
        Predicate<String> excluded =
                matching(config.get(ReaderParameters.EXCLUDE_PATTERN)).or(OwnTables::isOwn);
        Set<String> all;
        Map<String, List<String>> partitions;
        try {
            all = new HashSet<>(database.dialect().catalog().tables(session));
            partitions = database.dialect().catalog().partitions(session);
            all.addAll(partitions.keySet());
        } catch (SQLException e) {
            throw database.failure(ReaderParameters.TABLE_PATTERN, "cannot list the tables", e, "name them in table");
        }
        List<JdbcSource> found = all.stream()
                // A partition goes with a parent that the pattern names, also if that is then excluded.
                .filter(name -> partitions.getOrDefault(name, List.of()).stream()
                        .noneMatch(parent -> !parent.equals(name) && chosen.test(parent)))
                .filter(chosen.and(excluded.negate()))
                .sorted()
                .<JdbcSource>map(name -> new JdbcSource.Table(database, session.quote(name)))
                .toList();
        if (found.isEmpty() || found.size() > TableNames.LIMIT) {
            throw config.error(
                    ReaderParameters.TABLE_PATTERN,
                    (found.isEmpty() ? "none" : "more than " + TableNames.LIMIT) + " of the " + all.size()
                            + " tables of " + database.location()
                            + " match; check the patterns, in which case counts");
        }
        return found;
    }

    private static Predicate<String> matching(List<String> texts) {
        List<NamePattern> patterns = NamePattern.all(texts);
        return name -> patterns.stream().anyMatch(pattern -> pattern.matches(name));
    }
}
