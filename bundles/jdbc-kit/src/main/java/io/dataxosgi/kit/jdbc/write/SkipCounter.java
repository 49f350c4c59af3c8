package io.dataxosgi.kit.jdbc.write;

import java.sql.SQLException;

/** Counts the rows that a database passes over without an error, as for a trigger or a taken key. */
@FunctionalInterface
public interface SkipCounter {
    /** Where the counts that the driver gives are right. */
    SkipCounter AS_COUNTED = Writing::run;

    /** Where every row is either taken or refused, whatever the driver counts. */
    SkipCounter NONE = writing -> {
        writing.run();
        return 0;
    };

    /** Writes some rows, and returns how many of them were passed over. */
    long during(Writing writing) throws SQLException;

    /** Writes rows, and returns how many of them the driver's counts leave out. */
    @FunctionalInterface
    interface Writing {
        long run() throws SQLException;
    }
}
