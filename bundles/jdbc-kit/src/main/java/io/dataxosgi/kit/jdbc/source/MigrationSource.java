package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.SchemaSelection;
import io.dataxosgi.kit.jdbc.sql.NamePattern;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The objects that a migration takes from a database, and its tables as the reader's sources. */
final class MigrationSource {
    private static final long SMALL_ROWS = 10_000;
    private final Database database;
    private final DatabaseSchema schema;

    /** By each table's name, the largest first. */
    private final Map<String, Long> sizes = new LinkedHashMap<>();

    private final Map<String, String> wholes = new HashMap<>();
    private final List<String> everyTable;
    private final long total;

    MigrationSource(Database database, Session session) {
        this.database = database;
        Config config = database.config();
        DatabaseSchema all;
        try {
            all = database.dialect().schemas().read(session);
        } catch (SQLException e) {
            throw database.failure(MigrationParameters.MIGRATE, "cannot read the catalog", e, "nothing was changed");
        }
        schema = SchemaSelection.of(
                all, patterns(all, MigrationParameters.INCLUDE), patterns(all, MigrationParameters.EXCLUDE));
        Set<String> taken = schema.byId().keySet();

        everyTable = all.definitions().stream()
                .filter(table -> table.hasRows()
                        && table.obstacle().isEmpty()
                        && (taken.contains(table.id())
                                || table.prerequisites().stream()
                                        .anyMatch(id -> id.startsWith(Definition.TABLE) && taken.contains(id))))
                .map(table -> table.name().sql(session.syntax()))
                .toList();

        Map<String, Definition> outermost = schema.wholes();
        schema.definitions().stream()
                .filter(object -> object.hasRows() && object.obstacle().isEmpty())
                .sorted(Comparator.comparingLong(Definition::rows).reversed())
                .forEach(table -> {
                    String name = table.name().sql(session.syntax());
                    sizes.put(name, table.rows());
                    wholes.put(name, outermost.getOrDefault(table.id(), table).id());
                });
        total = sizes.values().stream().mapToLong(Long::longValue).sum();
        if (sizes.isEmpty() || sizes.size() > TableNames.LIMIT) {
            throw config.error(
                    MigrationParameters.INCLUDE,
                    database.location() + " has "
                            + (sizes.isEmpty() ? "no table" : "more than " + TableNames.LIMIT + " tables")
                            + " to take; check the address and the patterns");
        }
    }

    private List<NamePattern> patterns(DatabaseSchema all, Parameter<List<String>> key) {
        List<NamePattern> patterns = NamePattern.all(database.config().get(key));
        for (NamePattern pattern : database.config().has(key) ? patterns : List.<NamePattern>of()) {
            if (all.definitions().stream().noneMatch(object -> SchemaSelection.names(pattern, object))) {
                String problem = "nothing in " + database.location() + " is named " + pattern
                        + "; check the pattern, in which case counts";
                if (!database.config().has(MigrationParameters.MIRROR)) {
                    throw database.config().error(key, problem);
                }
                // A mirror's patterns also name what is gone, or not there yet.
                database.context().warn(problem);
            }
        }
        return patterns;
    }

    List<JdbcSource> sources() {
        return sizes.keySet().stream()
                .<JdbcSource>map(name -> new JdbcSource.Table(database, name))
                .toList();
    }

    State state() {
        return schema.state();
    }

    /** With the heirs that are left out, whose rows must not come along with their parents'. */
    List<String> everyTable() {
        return everyTable;
    }

    /** The same for all partitions of a table. */
    String wholeOf(JdbcSource source) {
        return wholes.getOrDefault(source.name(), source.name());
    }

    /** By its statistics. */
    long rowsOf(JdbcSource source) {
        return sizes.getOrDefault(source.name(), 0L);
    }

    /** Whether reading it again costs less than the queries that a read with checkpoints takes. */
    boolean isSmall(JdbcSource source) {
        return rowsOf(source) < SMALL_ROWS;
    }

    /** A table's share of some channels. */
    int channelsFor(JdbcSource source, int channels) {
        return (int) Math.max(1, Math.ceil((double) channels * rowsOf(source) / Math.max(1, total)));
    }

    /** Counts the rows of each source by its name. */
    Map<String, Long> count(List<JdbcSource> sources, Session session) {
        Map<String, Long> counts = new HashMap<>();
        for (JdbcSource source : sources) {
            try {
                counts.put(
                        source.name(),
                        session.number(((JdbcSource.Table) source)
                                .rows()
                                .of("COUNT(*)")
                                .sql()));
                // A transaction has room for only so many locks.
                session.recover();
            } catch (SQLException e) {
                throw database.failure(source.place(), "cannot count the rows of " + source.name(), e);
            }
        }
        return counts;
    }
}
