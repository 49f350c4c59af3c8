package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.mysql.cj.NativeSession;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.protocol.a.NativePacketPayload;
import com.mysql.cj.protocol.a.NativeProtocol;
import io.airlift.compress.zstd.ZstdInputStream;
import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The events of a log, over a connection of the driver's, which so has the job's login and TLS. */
final class BinlogStream implements AutoCloseable {
    static final int SILENCE_MILLIS = 60_000;
    static final int ROTATE = 4;
    static final int FORMAT = 15;
    private static final int PAYLOAD = 40;
    private static final int HEADER = 19;
    private static final int CHECKSUM = 4;
    private static final byte DUMP = 0x12;
    private static final int CANNOT_READ_LOG = 1236;
    private static final int SAME_SERVER_ID = 4052;
    private static final long HEARTBEAT_NANOS = 100_000_000;

    /**
     * One event. Its bytes last until the next.
     *
     * @param end the lowest 32 bits of the offset after it; 0 for one that has no place in the file
     */
    record Event(int type, long second, long server, long end, int flags, Bytes body) {}

    private final String location;
    private final Session session;
    private final NativeProtocol protocol;
    private final CRC32 checksum = new CRC32();
    private boolean hasChecksums;
    /** The rest of a compressed transaction. */
    private @Nullable InputStream payload;

    private long payloadEnd;

    BinlogStream(SessionFactory database, String file, long offset) throws SQLException {
        location = database.location();
        session = database.open(Session.Purpose.FOLLOW);
        try {
            // The server would otherwise give up on a reader that a slow target holds back.
            session.execute(
                    "SET @master_binlog_checksum = @@global.binlog_checksum, @source_binlog_checksum = @@global.binlog_checksum,"
                            + " @master_heartbeat_period = " + HEARTBEAT_NANOS + ", @source_heartbeat_period = "
                            + HEARTBEAT_NANOS
                            + ", @mariadb_slave_capability = 4, net_write_timeout = 172800");
            hasChecksums = !session.texts("SELECT @@global.binlog_checksum").contains("NONE");
            byte[] name = file.getBytes(UTF_8);
            ByteBuffer command = ByteBuffer.allocate(11 + name.length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(DUMP)
                    .putInt((int) offset)
                    .putShort((short) 0)
                    .putInt(freeServerId())
                    .put(name);
            session.jdbc().setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
            protocol =
                    ((NativeSession) session.jdbc().unwrap(JdbcConnection.class).getSession()).getProtocol();
            NativePacketPayload packet = new NativePacketPayload(command.array());
            packet.setPosition(command.capacity());
            protocol.sendCommand(packet, true, 0);
        } catch (SQLException | RuntimeException e) {
            session.drop();
            if (e instanceof CJException) {
                throw SQLExceptionsMapping.translateException(e);
            }
            throw e;
        }
    }

    /** The server ends the reading of any other that has the same. Replicas are numbered by hand, and so far below these. */
    private static int freeServerId() {
        return ThreadLocalRandom.current().nextInt(1 << 30, Integer.MAX_VALUE);
    }

    Event next() throws SQLException {
        try {
            Event event = payload == null ? null : unpacked(payload);
            if (event == null) {
                payload = null;
                event = received();
            }
            return event.type == PAYLOAD ? open(event) : event;
        } catch (IOException e) {
            throw new SQLException("a compressed event of the log is damaged: " + e.getMessage(), e);
        }
    }

    private Event received() throws SQLException {
        NativePacketPayload packet;
        try {
            packet = protocol.checkErrorMessage();
        } catch (CJException e) {
            throw worded(SQLExceptionsMapping.translateException(e));
        }
        byte[] bytes = packet.getByteBuffer();
        int end = packet.getPayloadLength();
        if (bytes[0] != 0 || end <= HEADER) {
            throw new SQLException("the server has ended the replication", "08S01");
        }
        int type = bytes[5] & 0xff;
        if (type == FORMAT) {
            // It always has room for a checksum, and says before that whether the others of its file do.
            hasChecksums = bytes[end - CHECKSUM - 1] != 0;
            return parse(bytes, 1, end - CHECKSUM);
        }
        if (type == ROTATE) {
            // One that the server makes up goes by the login, and not by the file.
            return parse(bytes, 1, isSigned(bytes, end) ? end - CHECKSUM : end);
        }
        if (hasChecksums && !isHeartbeat(type) && !isSigned(bytes, end)) {
            throw new SQLException("an event of the log does not match its checksum");
        }
        return parse(bytes, 1, hasChecksums && !isHeartbeat(type) ? end - CHECKSUM : end);
    }

    static boolean isHeartbeat(int type) {
        return type == 27 || type == 41;
    }

    private boolean isSigned(byte[] bytes, int end) {
        checksum.reset();
        checksum.update(bytes, 1, end - 1 - CHECKSUM);
        return checksum.getValue() == Bytes.little(bytes, end - CHECKSUM, CHECKSUM);
    }

    private SQLException worded(SQLException error) {
        if (error.getErrorCode() == SAME_SERVER_ID
                || String.valueOf(error.getMessage()).contains("same server_uuid")) {
            return new SQLException("another reader has taken this one's server_id", "08S01", error);
        }
        if (error.getErrorCode() == CANNOT_READ_LOG) {
            throw ChangeLog.gap(location, Fault.oneLine(error));
        }
        return error;
    }

    private static Event parse(byte[] bytes, int start, int end) {
        Bytes event = new Bytes(bytes, start, end);
        long second = event.number(4);
        int type = event.next();
        long server = event.number(4);
        event.skip(4);
        return new Event(type, second, server, event.number(4), (int) event.number(2), event);
    }

    /** A transaction that MySQL has compressed starts with fields, each behind its number and its length. */
    private Event open(Event event) throws IOException {
        Bytes body = event.body;
        long compression = 0;
        for (long field = body.packed(); field != 0; field = body.packed()) {
            Bytes value = body.part(body.packed());
            compression = field == 2 ? value.packed() : compression;
        }
        InputStream stored = new ByteArrayInputStream(body.array, body.at, body.end - body.at);
        payload = compression == 0 ? new ZstdInputStream(stored) : stored;
        payloadEnd = event.end;
        return requireNonNull(unpacked(payload), "a compressed transaction is empty");
    }

    private @Nullable Event unpacked(InputStream events) throws IOException {
        byte[] header = events.readNBytes(HEADER);
        if (header.length == 0) {
            return null;
        }
        byte[] bytes = Arrays.copyOf(header, (int) Bytes.little(header, 9, 4));
        if (events.readNBytes(bytes, HEADER, bytes.length - HEADER) != bytes.length - HEADER) {
            throw new EOFException("it ends within an event");
        }
        Event event = parse(bytes, 0, bytes.length);
        return new Event(event.type, event.second, event.server, payloadEnd, event.flags, event.body);
    }

    /** The rest of an event that MariaDB has compressed, which starts with the length of its length. */
    static Bytes inflated(Bytes rest) throws SQLException {
        rest.skip(rest.next() & 7);
        try (InputStream in =
                new InflaterInputStream(new ByteArrayInputStream(rest.array, rest.at, rest.end - rest.at))) {
            byte[] bytes = in.readAllBytes();
            return new Bytes(bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new SQLException("a compressed event of the log is damaged: " + e.getMessage(), e);
        }
    }

    /** Of a {@link #FORMAT} event, with which each file starts. */
    static String stampOf(Event format) {
        return format.server + "@" + format.second;
    }

    @Override
    public void close() {
        session.drop();
    }
}
