package io.dataxosgi.plugin.postgresql.changes;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.spi.State;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The snapshot that a new slot exports, which is the state of the database at exactly that slot's start. */
final class SlotSnapshots extends PostgresqlSnapshots implements ChangeLog.Pinned {
    private final SessionFactory database;
    private final Slot slot;
    private final String system;
    private final Collection<String> tables;
    private final boolean anew;
    /** The snapshot can be joined for as long as this does nothing else. */
    private @Nullable Session creator;

    private State point = State.EMPTY;

    /** Unless it is {@code anew}, the slot is another than the mirror's, and ends with its connection. */
    SlotSnapshots(SessionFactory database, Slot slot, String system, Collection<String> tables, boolean anew) {
        this.database = database;
        this.slot = slot;
        this.system = system;
        this.tables = tables;
        this.anew = anew;
    }

    private String create() {
        close();
        try {
            slot.publish(tables);
            if (anew) {
                slot.drop();
            }
            creator = database.open(Session.Purpose.FOLLOW);
            String name = anew ? slot.name() : slot.name() + "_" + Long.toHexString(System.nanoTime()) + " TEMPORARY";
            List<@Nullable String> made = creator.connection()
                    .rows("CREATE_REPLICATION_SLOT " + name + " LOGICAL pgoutput EXPORT_SNAPSHOT", 3)
                    .get(0);
            point = new LogPoint(system, Slot.lsn(requireNonNull(made.get(1))), 0, 0).state();
            return requireNonNull(made.get(2));
        } catch (SQLException e) {
            throw database.failure("cannot begin the mirror's snapshot", e, "remove the cause and run the job again");
        }
    }

    @Override
    public Optional<String> export(Session session) {
        return Optional.of(create());
    }

    @Override
    public void begin(Session session) {
        try {
            join(session, create());
        } catch (SQLException e) {
            throw database.failure("cannot join the mirror's snapshot", e, "remove the cause and run the job again");
        }
    }

    /** A pooler cannot carry a replication connection. */
    @Override
    public boolean hasRoom(Session session) {
        return true;
    }

    @Override
    public boolean covers(Session session, List<String> read) {
        return true;
    }

    @Override
    public boolean isolatesQueries() {
        return false;
    }

    @Override
    public State point() {
        return point;
    }

    @Override
    public void close() {
        if (creator != null) {
            creator.close();
            creator = null;
        }
    }
}
