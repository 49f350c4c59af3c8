package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.WriteContext;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** How a batch that the database has seen is kept or undone. */
public interface BatchTransactions {
    void keep(int rows) throws SQLException;

    void undo() throws SQLException;

    /** Whether a batch that lost against another transaction can be repeated by itself. */
    boolean survivesConflict();

    /** Each batch is a transaction. */
    record Committed(Session session, WriteContext context) implements BatchTransactions {
        @Override
        public void keep(int rows) throws SQLException {
            RowWriter.commit(session);
            context.written(rows);
        }

        @Override
        public void undo() throws SQLException {
            session.connection().rollback();
        }

        @Override
        public boolean survivesConflict() {
            return true;
        }
    }

    /** Each batch is a part of a longer transaction. A savepoint is always set, as none can be once rows stream. */
    final class Saved implements BatchTransactions {
        private final Session session;
        private long kept;

        /** Set where the driver makes the savepoints. */
        private @Nullable Savepoint savepoint;

        public Saved(Session session) {
            this.session = session;
        }

        /** Called at the start of each transaction. */
        public void begin() throws SQLException {
            if (session.connector().releasesSavepoints()) {
                session.execute("SAVEPOINT datax_batch");
            } else {
                savepoint = session.jdbc().setSavepoint("datax_batch");
            }
        }

        @Override
        public void keep(int rows) throws SQLException {
            if (savepoint == null) {
                session.execute("RELEASE SAVEPOINT datax_batch");
            }
            begin();
            kept += rows;
        }

        @Override
        public void undo() throws SQLException {
            if (savepoint == null) {
                session.execute("ROLLBACK TO SAVEPOINT datax_batch");
            } else {
                session.jdbc().rollback(savepoint);
                // SQL Server would take a second rollback to the savepoint before this one.
                begin();
            }
        }

        /** A deadlock may have cost the earlier batches too. */
        @Override
        public boolean survivesConflict() {
            return false;
        }

        /** The rows kept since the last call. */
        public long takeKept() {
            long rows = kept;
            kept = 0;
            return rows;
        }
    }
}
