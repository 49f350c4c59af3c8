package io.dataxosgi.plugin.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Tokens;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/**
 * Writes many rows with each statement, where LOAD DATA cannot serve. The statements are those that the driver would make
 * of a batch, for which it needs as much time as the server does.
 */
final class ManyRowInserts implements RowLoader, CellSink {
    /** Far below any {@code max_allowed_packet} in use, and large enough that a round trip does not count. */
    private static final int STATEMENT_BYTES = 128 << 10;

    /** Each is written twice. A session that loads has backslash escapes, and UTF-8. */
    private static final Tokens SPECIAL = new Tokens("'", "\\");

    private static final byte[] NULL = "NULL,".getBytes(UTF_8);

    private final Session session;
    private final RowEncoder encoder;
    private final SkipCounter skipCounter;
    private final WriteBuffer sql = new WriteBuffer();
    private final byte[] head;
    private final byte[] tail;

    /** Where each complete statement ends. */
    private final List<Integer> ends = new ArrayList<>();

    private int statementStart;
    private int passedOver;

    ManyRowInserts(Session session, MysqlWriting writing, InsertTarget target, RowEncoder encoder) {
        this.session = session;
        this.encoder = encoder;
        skipCounter = writing.skipCounter(session, target);
        // No SQL has a NUL, so that stands for the rows.
        String[] around =
                writing.insert(session, target.takingRowsOf("VALUES \0"), "").split("\0", -1);
        head = around[0].getBytes(UTF_8);
        tail = around[1].getBytes(UTF_8);
    }

    @Override
    public void add(Row row) {
        int start = sql.length();
        if (start == statementStart) {
            sql.write(head);
        } else {
            sql.write(',');
        }
        sql.write('(');
        try {
            encoder.encode(row, this);
        } catch (DataException e) {
            sql.truncate(start);
            throw e;
        }
        sql.array()[sql.length() - 1] = ')';
        if (sql.length() - statementStart >= STATEMENT_BYTES) {
            endStatement();
        }
    }

    private void endStatement() {
        if (sql.length() > statementStart) {
            sql.write(tail);
            ends.add(sql.length());
            statementStart = sql.length();
        }
    }

    @Override
    public void finish() throws SQLException {
        endStatement();
        try {
            passedOver = (int) skipCounter.during(this::send);
        } finally {
            ends.clear();
            sql.truncate(0);
            statementStart = 0;
        }
    }

    private long send() throws SQLException {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.setEscapeProcessing(false);
            int start = 0;
            for (int end : ends) {
                statement.executeLargeUpdate(new String(sql.array(), start, end - start, UTF_8));
                start = end;
            }
        }
        return 0;
    }

    @Override
    public int passedOver() {
        return passedOver;
    }

    @Override
    public void putNull() {
        sql.write(NULL);
    }

    @Override
    public void putText(byte[] utf8, int offset, int count) {
        sql.write('\'');
        int end = offset + count;
        int copied = offset;
        for (int at = SPECIAL.find(utf8, offset, end); at < end; at = SPECIAL.find(utf8, at + 1, end)) {
            sql.write(utf8, copied, at + 1 - copied);
            copied = at;
        }
        sql.write(utf8, copied, end - copied);
        sql.write('\'');
        sql.write(',');
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int count) {
        sql.write(("x'" + HexFormat.of().formatHex(bytes, offset, offset + count) + "',").getBytes(UTF_8));
    }

    @Override
    public void putNumber(Number value) {
        sql.write((value + ",").getBytes(UTF_8));
    }
}
