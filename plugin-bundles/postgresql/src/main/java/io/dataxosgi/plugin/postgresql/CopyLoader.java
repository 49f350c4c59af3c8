package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.TabbedRows;
import io.dataxosgi.plugin.postgresql.binary.BinaryRows;
import io.dataxosgi.plugin.postgresql.binary.BinaryType;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Streams rows into COPY as they come, so that the server works on them while the next are prepared. A batch starts in
 * binary if the table allows it, and goes on in text from the first row that needs that.
 */
final class CopyLoader implements RowLoader {
    private static final int SEND_BYTES = 48 << 10;
    private static final byte[] BINARY_START = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);
    private static final byte[] BINARY_END = {-1, -1};

    /** As in "COPY t, line 7", in any language. */
    private static final Pattern LINE = Pattern.compile("(?m)^\\W*COPY .*?[,、]\\D*(\\d{1,9})");

    /** NOT NULL and CHECK. */
    private static final Set<String> OF_THE_ROW_ALONE = Set.of("23502", "23514");

    /** Foreign and unique. */
    private static final Set<String> OF_A_KEY = Set.of("23503", "23505");

    private final CopyManager copies;
    private final KeySearch keys;
    private final String sql;
    private final PostgresqlCatalog.Copying table;
    private final @Nullable BinaryRows binary;
    private final TabbedRows text;
    private @Nullable CopyIn running;
    private int binaryRows;
    private int textRows;
    private boolean binaryEnded;
    private long taken;
    private int passedOver;

    /** Kept for {@link #finish}, as the binary part may end before the batch does. */
    private @Nullable SQLException failure;

    private Optional<Refusal> refusal = Optional.empty();

    /** Also true after a COPY that succeeded, as a deferred key is checked at the commit. */
    private boolean mayBreakAKey;

    CopyLoader(Session session, InsertTarget target, PostgresqlCatalog.Copying table, RowEncoder encoder)
            throws SQLException {
        this.table = table;
        keys = new KeySearch(session, target, table, encoder);
        copies = session.jdbc().unwrap(PGConnection.class).getCopyAPI();
        sql = "COPY " + target.withColumns() + " FROM STDIN";
        text = new TabbedRows(encoder, "\\\\x");
        binary = BinaryType.of(target.columns())
                .filter(types -> table.binary())
                .map(types -> new BinaryRows(encoder, target.columns(), types))
                .orElse(null);
    }

    @Override
    public void add(Row row) throws SQLException {
        hold(row);
        sendIfDue();
    }

    /** The search for bad rows sends a row several times, but encodes it only once more. */
    @Override
    public void repeat(int number, Row row) throws SQLException {
        place(row, textRows == 0 && binary != null && binary.repeat(number, row));
        sendIfDue();
    }

    void hold(Row row) {
        place(row, textRows == 0 && binary != null && binary.add(row));
    }

    private void place(Row row, boolean isInBinary) {
        if (isInBinary) {
            binaryRows++;
        } else {
            text.add(row);
            textRows++;
        }
    }

    void sendIfDue() throws SQLException {
        if (text.length() >= SEND_BYTES) {
            sendText();
        } else if (binary != null && binary.length() >= SEND_BYTES) {
            sendBinary(binary);
        }
    }

    @Override
    public void finish() throws SQLException {
        try {
            sendText();
            if (running != null) {
                end(running, binaryRows, textRows);
            }
            if (failure != null) {
                throw failure;
            }
            passedOver = (int) (binaryRows + textRows - taken);
        } finally {
            taken = 0;
            binaryRows = 0;
            textRows = 0;
            binaryEnded = false;
            failure = null;
        }
    }

    @Override
    public int passedOver() {
        return passedOver;
    }

    @Override
    public Optional<Refusal> refusal() {
        return refusal;
    }

    @Override
    public BitSet suspects(RowBatch batch, int[] tried) throws SQLException {
        return mayBreakAKey ? keys.among(batch) : new BitSet();
    }

    private CopyIn sendBinary(BinaryRows rows) throws SQLException {
        if (running == null) {
            running = start(sql + " (FORMAT binary)");
            running.writeToCopy(BINARY_START, 0, BINARY_START.length);
        }
        running.writeToCopy(rows.array(), 0, rows.length());
        rows.truncate(0);
        return running;
    }

    private void sendText() throws SQLException {
        if (binary != null && binaryRows > 0 && !binaryEnded) {
            binaryEnded = true;
            CopyIn copy = sendBinary(binary);
            copy.writeToCopy(BINARY_END, 0, BINARY_END.length);
            end(copy, 0, binaryRows);
        }
        if (failure == null && text.length() > 0) {
            running = running == null ? start(sql) : running;
            running.writeToCopy(text.array(), 0, text.length());
        }
        text.truncate(0);
    }

    private CopyIn start(String statement) throws SQLException {
        refusal = Optional.empty();
        mayBreakAKey = true;
        return copies.copyIn(statement);
    }

    private void end(CopyIn copy, int rowsBefore, int rows) {
        running = null;
        try {
            taken += copy.endCopy();
        } catch (SQLException e) {
            failure = e;
            mayBreakAKey = OF_A_KEY.contains(String.valueOf(e.getSQLState()));
            ServerErrorMessage error = e instanceof PSQLException own ? own.getServerErrorMessage() : null;
            Matcher found = LINE.matcher(error == null ? "" : String.valueOf(error.getWhere()));
            int line = found.find() ? Integer.parseInt(found.group(1)) : 0;
            if (error != null && line >= 1 && line <= rows) {
                refusal = Optional.of(new Refusal(rowsBefore + line - 1, verdict(error)));
            }
        }
    }

    /** The server checks these two as it reads each row, so the line is exact. */
    private Optional<SQLException> verdict(ServerErrorMessage error) {
        if (!table.plain()
                || !OF_THE_ROW_ALONE.contains(error.getSQLState())
                || !"ExecConstraints".equals(error.getRoutine())) {
            return Optional.empty();
        }
        String detail = error.getDetail() == null ? "" : "\nDetail: " + error.getDetail();
        return Optional.of(new SQLException(error.getMessage() + detail, error.getSQLState()));
    }
}
