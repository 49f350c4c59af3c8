package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.JobContext;
import java.sql.SQLException;
import java.util.List;

/** Moves the sequences of a writer's tables past the numbers that it has written, or the next insert would take one again. */
public final class SequenceAdvancer {
    private SequenceAdvancer() {}

    /** Fails if the user could not advance those of a table. */
    static void check(Destination destination, Session session, InsertTarget target) throws SQLException {
        List<TableRules.Sequence> sequences = of(destination, session, target);
        for (TableRules.Sequence sequence : sequences) {
            if (!sequence.missingGrants().isEmpty()) {
                throw session.config()
                        .error(
                                WriterParameters.COLUMN,
                                "the user may not move the sequence of " + target.table() + "." + sequence.column()
                                        + " past the numbers that this job writes, so a later insert could take one again;"
                                        + " run " + String.join(" and ", sequence.missingGrants())
                                        + ", or leave the sequence as it is with \"advanceSequences\": false");
            }
        }
        destination.mayHaveSequences = !sequences.isEmpty();
    }

    public static void advance(DestinationChecker checker, JobContext context) {
        Destinations destinations = checker.destinations();
        for (Database database : destinations.databases()) {
            List<Destination> tables = destinations.in(database);
            if (tables.stream().noneMatch(table -> table.mayHaveSequences)) {
                continue;
            }
            database.with(Session.Purpose.CHANGE, "cannot advance a sequence", session -> {
                for (Destination table : tables) {
                    if (table.mayHaveSequences) {
                        for (TableRules.Sequence sequence : of(table, session, checker.describe(table, session))) {
                            sequence.advance(session);
                        }
                    }
                }
            });
        }
    }

    private static List<TableRules.Sequence> of(Destination destination, Session session, InsertTarget target)
            throws SQLException {
        return session.config().get(WriterParameters.ADVANCE_SEQUENCES)
                ? destination.dialect().rules().sequences(session, target)
                : List.of();
    }
}
