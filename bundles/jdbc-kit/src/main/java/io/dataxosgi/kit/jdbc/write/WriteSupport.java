package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** How a database takes rows. By default it has plain inserts, and no mode for a key that is taken. */
public class WriteSupport {
    protected final Catalog catalog;
    private final Set<WriteMode.Action> upserts;

    /** Takes the modes, besides {@code insert}, for which {@link #insert} has a statement. */
    public WriteSupport(Catalog catalog, WriteMode.Action... upserts) {
        this.catalog = catalog;
        this.upserts = Set.of(upserts);
    }

    public final boolean supports(WriteMode mode) {
        return !mode.isUpsert() || upserts.contains(mode.action());
    }

    /**
     * The statement that writes one row in the target's mode.
     *
     * @param value the SQL that stands for each value
     */
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        return "INSERT INTO " + target.withColumns() + " " + target.values(value);
    }

    /** The statement that writes staged rows in the target's mode, as if one by one. */
    public String insertStaged(Session session, InsertTarget target, Selection rows) throws SQLException {
        return insert(session, target.takingRowsOf(StagingColumns.inOrder(rows)), "");
    }

    /** The way in that always works, and whose verdict on a single row counts. */
    public RowLoader inserts(Session session, InsertTarget target, RowEncoder encoder, List<ColumnMapping> columns)
            throws SQLException {
        return new PreparedInserts(
                session, skipCounter(session, target), prepareInsert(session, target), encoder, columns);
    }

    /** Prepares {@link #insert} for a session that writes no other table. */
    protected PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        return session.jdbc().prepareStatement(insert(session, target, "?"));
    }

    /** The fast way in, where it would store exactly what {@link #inserts} would in the target's mode. */
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        return Optional.empty();
    }

    /** The bytes of rows past which a larger batch gains nothing. */
    public long mostBatchBytes() {
        return 2 << 20;
    }

    /** Whether a target in a mode for taken keys has a unique key among its columns, besides its primary key. */
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return !target.mode().key().isEmpty();
    }

    /** Has the database check the insert, and the right to run it, without running it. */
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        catalog.probe(session, insert(session, target, "NULL"));
    }

    /**
     * Throws, with the reason and the way out, if this server cannot serve a writer. Nothing has been changed yet.
     *
     * @param scripts the entries of {@code preSql} and {@code postSql}
     */
    public void checkServer(Session session, WriteMode mode, List<String> scripts) throws SQLException {}

    /** The columns in which the target's {@linkplain #insert statement} puts a default in the place of null. */
    public List<String> fillingNulls(Session session, InsertTarget target) throws SQLException {
        return List.of();
    }

    /** How to count the rows that the target's {@linkplain #insert statement} passes over. */
    public SkipCounter skipCounter(Session session, InsertTarget target) throws SQLException {
        return SkipCounter.AS_COUNTED;
    }
}
