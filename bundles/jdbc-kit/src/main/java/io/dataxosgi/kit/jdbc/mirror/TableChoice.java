package io.dataxosgi.kit.jdbc.mirror;

import io.dataxosgi.kit.jdbc.catalog.OwnTables;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaSelection;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.NamePattern;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import java.util.Collection;
import java.util.List;

/** The patterns by which a mirror takes tables, also those that are gone or not there yet. */
record TableChoice(List<NamePattern> included, List<NamePattern> excluded, List<NamePattern> recopied) {
    TableChoice(Config config, List<String> recopy) {
        this(
                NamePattern.all(config.get(MigrationParameters.INCLUDE)),
                NamePattern.all(config.get(MigrationParameters.EXCLUDE)),
                NamePattern.all(recopy));
    }

    /** Takes a table, and that which it is a partition of. */
    boolean takes(String table, String whole) {
        return !OwnTables.isOwn(TableNames.unqualified(table))
                && names(included, whole)
                && !names(excluded, table)
                && !names(excluded, whole);
    }

    boolean isRecopied(MirroredTable table) {
        return names(recopied, table.name()) || names(recopied, table.facts().whole());
    }

    /** Fails if a pattern of {@code --recopy} names none of some tables. */
    void checkRecopied(Collection<MirroredTable> tables) {
        for (NamePattern pattern : recopied) {
            if (tables.stream().noneMatch(new TableChoice(included, excluded, List.of(pattern))::isRecopied)) {
                throw new JobException("--recopy " + pattern
                        + " names no table of the mirror; check the pattern, in which case counts");
            }
        }
    }

    private static boolean names(List<NamePattern> patterns, String table) {
        Definition object =
                new Definition(Definition.TABLE, ObjectName.of(TableNames.parts(table)), Stage.TABLES, List.of());
        return patterns.stream().anyMatch(pattern -> SchemaSelection.names(pattern, object));
    }
}
