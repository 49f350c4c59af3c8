package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way to write rows inside the session's transaction. It is used again after each finish, good or bad. */
public interface RowLoader {
    /** Adds a row, or throws {@link DataException} and adds none of it. */
    void add(Row row) throws SQLException;

    /** Adds a row of the last batch again. Rows that were {@linkplain #add added} are numbered from 0. */
    default void repeat(int number, Row row) throws SQLException {
        add(row);
    }

    /** Has the database take the added rows. If it does not take each as it is, this throws. */
    void finish() throws SQLException;

    /** How many rows the database passed over without an error, in the last {@link #finish} that succeeded. */
    default int passedOver() {
        return 0;
    }

    /** The row that made the last {@link #finish} fail, if the database has said which. */
    default Optional<Refusal> refusal() {
        return Optional.empty();
    }

    /**
     * The rows that made the last {@link #finish} fail, if the database has taken all others as they are and left no
     * trace of these. Each comes with the message that an insert of it must fail with, for this to be believed.
     */
    default Map<Integer, String> skipped() {
        return Map.of();
    }

    /**
     * Looks for a batch's rows at fault, after a finish that failed and is undone. The caller undoes the search too.
     *
     * @param tried the rows that the finish had
     */
    default BitSet suspects(RowBatch batch, int[] tried) throws SQLException {
        return new BitSet();
    }

    /** What was sent for the last row, if that helps to tell which of its values was refused. */
    default List<@Nullable Object> lastValues() {
        return List.of();
    }

    /** Frees what it holds in a connection that goes on. */
    default void close() throws SQLException {}

    /**
     * A row that the database stopped at.
     *
     * @param row counts the rows that were added, from 0
     * @param verdict what an insert of it would surely fail with, whichever other rows are in the table
     */
    record Refusal(int row, Optional<SQLException> verdict) {}
}
