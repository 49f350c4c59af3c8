package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Moves the sequences of a writer's tables past the numbers that it has written, or the next insert would take one again. */
public final class SequenceAdvancer {
    public static final Parameter<Boolean> ADVANCE = Parameter.flag(
                    "advanceSequences",
                    "Whether to move the sequence of a serial or identity column past the numbers that the job writes.")
            .orElse(true)
            .changeable();

    /** The tables that were found to have none, which saves a connection at the end. */
    private final Set<Destination> without = new HashSet<>();

    /** Fails if the user could not advance those of a table. */
    void check(Destination destination, Session session, InsertTarget target) throws SQLException {
        List<TableRules.Sequence> sequences = of(destination, session, target);
        for (TableRules.Sequence sequence : sequences) {
            if (!sequence.missingGrants().isEmpty()) {
                throw destination
                        .database()
                        .config()
                        .error(
                                JdbcWriter.COLUMN,
                                "the user may not move the sequence of " + target.table() + "." + sequence.column()
                                        + " past the numbers that this job writes, so a later insert could take one again;"
                                        + " run " + String.join(" and ", sequence.missingGrants())
                                        + ", or leave the sequence as it is with \"advanceSequences\": false");
            }
        }
        if (sequences.isEmpty()) {
            without.add(destination);
        } else {
            without.remove(destination);
        }
    }

    void advance(Destinations destinations, JobContext context) {
        for (Database database : destinations.databases()) {
            List<Destination> tables = destinations.in(database);
            if (without.containsAll(tables)) {
                continue;
            }
            database.with(SessionPurpose.CHANGE, context, "cannot advance a sequence", session -> {
                for (Destination table : tables) {
                    if (!without.contains(table)) {
                        for (TableRules.Sequence sequence : of(table, session, destinations.describe(table, session))) {
                            sequence.advance(session);
                        }
                    }
                }
            });
        }
    }

    private static List<TableRules.Sequence> of(Destination destination, Session session, InsertTarget target)
            throws SQLException {
        return destination.database().config().get(ADVANCE)
                ? session.dialect().rules().sequences(session, target)
                : List.of();
    }
}
