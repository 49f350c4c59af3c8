package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.RowValues;
import io.dataxosgi.spi.row.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as they come, many with each statement, which spares SQLite starting and ending one for each. */
final class GroupedInserts implements RowLoader {
    /** Well below the parameters that a statement may have. */
    private static final int GROUP_VALUES = 500;

    private final RowValues encoded;
    private final int width;
    private final int groupRows;
    private final PreparedStatement group;
    private final PreparedStatement single;
    private final List<@Nullable Object> waiting = new ArrayList<>();
    private int untaken;
    private int passedOver;

    /** Kept for {@link #finish}, as a group may fail before the batch ends. */
    private @Nullable SQLException failure;

    GroupedInserts(Session session, SqliteWriting writing, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        encoded = new RowValues(encoder);
        width = target.columns().size();
        groupRows = Math.max(1, GROUP_VALUES / width);
        String row = "(" + String.join(", ", Collections.nCopies(width, "?")) + ")";
        String rows = "VALUES " + String.join(", ", Collections.nCopies(groupRows, row));
        group = session.jdbc().prepareStatement(writing.insert(session, target.takingRowsOf(rows), ""));
        single = session.jdbc().prepareStatement(writing.insert(session, target, "?"));
    }

    @Override
    public void add(Row row) {
        waiting.addAll(encoded.of(row));
        if (waiting.size() == groupRows * width) {
            send(group, groupRows);
        }
    }

    private void send(PreparedStatement statement, int rows) {
        try {
            for (int at = 0; at < waiting.size() && failure == null; at += rows * width) {
                for (int i = 0; i < rows * width; i++) {
                    statement.setObject(i + 1, waiting.get(at + i));
                }
                // Unlike executeUpdate, a batch that fails leaves its statement usable.
                statement.addBatch();
                untaken += rows - statement.executeBatch()[0];
            }
        } catch (SQLException e) {
            failure = e;
        }
        waiting.clear();
    }

    @Override
    public void finish() throws SQLException {
        send(single, 1);
        SQLException met = failure;
        passedOver = untaken;
        untaken = 0;
        failure = null;
        if (met != null) {
            group.clearBatch();
            single.clearBatch();
            throw met;
        }
    }

    @Override
    public int passedOver() {
        return passedOver;
    }
}
