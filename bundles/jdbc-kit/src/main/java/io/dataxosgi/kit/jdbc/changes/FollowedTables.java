package io.dataxosgi.kit.jdbc.changes;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.ChangeSender;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The tables of a mirror, as the reader of its log sees them. */
public interface FollowedTables {
    /** Empty for one whose changes are passed over: it is not mirrored, or is being copied. */
    Optional<FollowedTable> named(String table);

    /** All of those that it gives. */
    Collection<FollowedTable> all();

    /** Whether every row must have all of its cells, and every update its old row. */
    boolean needWholeRows();

    /** The failure to throw if a table's rows cannot be told from the log. It has the table copied afresh, or stops the mirror. */
    JobException stale(Collection<String> tables, String cause);

    /** Sends that some tables were truncated together. */
    void truncate(List<FollowedTable> truncated, ChangeSender out);

    /** For a log that shows columns which a table is not known to have. It throws if the catalog has them too. */
    void lookAgain(String table) throws SQLException;

    /** Takes a statement that has changed a table, which may be a new one. It is the last of its transaction. */
    void altered(String table, String statement);
}
