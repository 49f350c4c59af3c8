package io.dataxosgi.plugin.postgresql.changes;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.spi.JobException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import org.postgresql.replication.LogSequenceNumber;

/** A mirror's replication slot, and the publication of the same name. */
record Slot(Session session, String name) {
    private static final int RELEASE_LOOKS = 100;
    private static final long LOOK_MILLIS = 50;

    /** What the server knows of it. {@code user} is the application that reads it, if any does. */
    record Status(long confirmed, boolean lost, int process, String user) {}

    static long lsn(String text) {
        return LogSequenceNumber.valueOf(text).asLong();
    }

    Optional<Status> status() throws SQLException {
        return session.query("""
                SELECT coalesce(confirmed_flush_lsn, '0/0'), restart_lsn IS NULL OR to_json(s) ->> 'wal_status' = 'lost',
                  coalesce(active_pid, 0), coalesce((SELECT application_name FROM pg_stat_activity WHERE pid = active_pid), ''),
                          nullif(database, current_database())
                FROM pg_replication_slots s WHERE slot_name = ?""", this::statusOf, name).stream().findFirst();
    }

    /** The names of slots hold for a whole server. */
    private Status statusOf(ResultSet row) throws SQLException {
        if (row.getString(5) != null) {
            throw new JobException("the replication slot " + name + " is that of a mirror of the database "
                    + row.getString(5) + ", which has the same name as this one; give this one another --name");
        }
        return new Status(lsn(row.getString(1)), row.getBoolean(2), row.getInt(3), row.getString(4));
    }

    /** For the run that has the mirror's lock: ends the reading of an earlier one, whose connection may linger for hours. */
    Optional<Status> free() throws SQLException {
        for (int look = 0; ; look++) {
            Optional<Status> status = status();
            if (status.isEmpty() || status.get().process == 0) {
                return status;
            }
            if (look == RELEASE_LOOKS) {
                throw new JobException("the replication slot " + name + " is in use by process " + status.get().process
                        + " (" + status.get().user + "); stop that program, or run SELECT pg_terminate_backend("
                        + status.get().process + ")");
            }
            if (status.get().user.startsWith("DataX")) {
                session.texts(
                        "SELECT pg_terminate_backend(active_pid) FROM pg_replication_slots WHERE slot_name = ?", name);
            }
            PgoutputFeed.pause(LOOK_MILLIS);
        }
    }

    /** Returns whether there was one. */
    boolean drop() throws SQLException {
        return free().isPresent()
                && !session.texts("SELECT pg_drop_replication_slot(?)", name).isEmpty();
    }

    boolean isPublished() throws SQLException {
        return !session.texts("SELECT 1 FROM pg_publication WHERE pubname = ?", name)
                .isEmpty();
    }

    Set<String> publishedTables() throws SQLException {
        return Set.copyOf(session.query(
                "SELECT nspname, relname FROM pg_publication p JOIN pg_publication_rel ON prpubid = p.oid JOIN pg_class c ON c.oid = prrelid"
                        + " JOIN pg_namespace n ON n.oid = relnamespace WHERE pubname = ?",
                row -> new ObjectName(row.getString(1), row.getString(2)).sql(session.syntax()),
                name));
    }

    /** One table at a time, so that it never holds a lock while it waits for another. */
    void publish(Collection<String> tables) throws SQLException {
        if (!isPublished()) {
            session.execute("CREATE PUBLICATION " + name);
        }
        Set<String> published = publishedTables();
        Set<String> wanted = Set.copyOf(tables);
        for (String table : published) {
            if (!wanted.contains(table)) {
                session.execute("ALTER PUBLICATION " + name + " DROP TABLE ONLY " + table);
            }
        }
        for (String table : tables) {
            if (!published.contains(table)) {
                session.execute("ALTER PUBLICATION " + name + " ADD TABLE ONLY " + table);
            }
        }
    }

    boolean unpublish() throws SQLException {
        boolean was = isPublished();
        session.execute("DROP PUBLICATION IF EXISTS " + name);
        return was;
    }
}
