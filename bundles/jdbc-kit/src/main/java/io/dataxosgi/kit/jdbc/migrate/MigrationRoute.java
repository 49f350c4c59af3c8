package io.dataxosgi.kit.jdbc.migrate;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.DatabaseSchema;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.translate.Renaming;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The source of a migration, and the target's table for each of its tables. */
public record MigrationRoute(DatabaseSchema source, Renaming renaming) {
    /** Fails unless the reader migrates too. */
    public static MigrationRoute of(Database database, Session session, JobContext context) throws SQLException {
        Config config = database.config();
        DatabaseSchema source = DatabaseSchema.of(context.sourceDefinitions())
                .orElseThrow(
                        () -> config.error(
                                MigrationParameters.MIGRATE,
                                context.peerName()
                                        + " does not describe a whole database; give the reader of a database \"migrate\": true"));
        Renaming renaming = new Renaming(
                source.site(),
                database.dialect().schemas().site(session),
                MigrationParameters.pairs(config, MigrationParameters.RENAME),
                MigrationParameters.pairs(config, MigrationParameters.RENAME_SCHEMA));
        List<String> unused = renaming.unused(source.definitions());
        if (!unused.isEmpty()) {
            throw config.error(
                    MigrationParameters.RENAME,
                    "no table that is taken, and no schema that the target could have, is named " + unused.get(0)
                            + "; correct the name");
        }
        return new MigrationRoute(source, renaming);
    }

    /** Takes the reader's names for its tables. Another dialect gets the rows of partitions in their whole table. */
    public Map<String, ObjectName> targets(Collection<String> tables) {
        Map<String, Definition> wholes = renaming.isSameProduct() ? source.byId() : source.wholes();
        Map<String, ObjectName> targets = new LinkedHashMap<>();
        for (String table : tables) {
            ObjectName name = ObjectName.of(TableNames.parts(table));
            Definition whole = wholes.get(Definition.idOf(Definition.TABLE, name));
            // A mirror still has the last changes of a table that is gone.
            targets.put(table, renaming.relation(whole == null ? name : whole.name()));
        }
        return targets;
    }
}
