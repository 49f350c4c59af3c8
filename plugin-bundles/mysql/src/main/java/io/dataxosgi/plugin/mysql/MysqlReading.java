package io.dataxosgi.plugin.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.mysql.cj.jdbc.JdbcConnection;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * Streams a query's rows, taking each value as the server sent it. In text the server cuts a {@code float} to six
 * digits, so a query that has one is read in the binary protocol.
 */
final class MysqlReading {
    private static final byte[] ZERO_DATE = "0000-00-00".getBytes(US_ASCII);

    private final Context context;
    private final ReadOptions options;
    private final ZoneOffset offset;

    private MysqlReading(Context context, ReadOptions options, ZoneOffset offset) {
        this.context = context;
        this.options = options;
        this.offset = offset;
    }

    static Cursor open(Session session, String query, List<Column> columns, ReadOptions options) throws SQLException {
        MysqlReading values =
                new MysqlReading(session.context(), options, SessionSettings.of(session).offset());
        if (options.encoding().isPresent()) {
            session.execute("SET character_set_results = NULL");
        }
        if (columns.stream().anyMatch(column -> MysqlTypes.kind(column) == Kind.FLOAT)) {
            PreparedStatement statement =
                    session.connection().unwrap(JdbcConnection.class).serverPrepareStatement(query);
            statement.setFetchSize(Integer.MIN_VALUE);
            return new ResultCursor(statement.executeQuery(), values::binary);
        }
        Statement statement = session.connection().createStatement();
        statement.setFetchSize(Integer.MIN_VALUE);
        return new ResultCursor(statement.executeQuery(query), column -> ResultCursor.Getter.raw(values.text(column)));
    }

    private Decoder text(Column column) {
        Kind kind = MysqlTypes.kind(column);
        return switch (kind) {
            case BOOLEAN -> (value, start, length, out) -> out.addBoolean((value[start] & 1) == 1);
            case DATE, DATE_TIME -> unlessZero(Decoder.of(kind, options));
            case INSTANT -> unlessZero(inSessionZone());
            default -> column.type().equals("json") ? Decoder.utf8() : Decoder.of(kind, options);
        };
    }

    private Decoder inSessionZone() {
        byte[] suffix = offset.getId().getBytes(US_ASCII);
        byte[] text = new byte[64];
        return (value, start, length, out) -> {
            System.arraycopy(value, start, text, 0, length);
            System.arraycopy(suffix, 0, text, length, suffix.length);
            out.addLiteral(Kind.INSTANT, text, 0, length + suffix.length);
        };
    }

    private Decoder unlessZero(Decoder ordinary) {
        return (value, start, length, out) -> {
            if (!Arrays.equals(
                    value, start, start + Math.min(length, ZERO_DATE.length), ZERO_DATE, 0, ZERO_DATE.length)) {
                ordinary.decode(value, start, length, out);
            } else if (options.sameProduct()) {
                out.addText(value, start, length);
            } else {
                context.warn("Zero dates (0000-00-00) are read as NULL");
                out.addNull();
            }
        };
    }

    private ResultCursor.Getter binary(Column column) {
        Decoder text = text(column);
        return switch (MysqlTypes.kind(column)) {
            case LONG, FLOAT, DOUBLE -> (row, index, out) -> out.add(row.getObject(index));
            case DATE -> spelled(MysqlReading::spellDate, text);
            case DATE_TIME, INSTANT -> spelled(fields -> spellDate(fields) + " " + spellClock(fields, 0), text);
            case TIME -> spelled(fields -> (fields.get() == 0 ? "" : "-") + spellClock(fields, fields.getInt()), text);
            default -> ResultCursor.Getter.raw(text);
        };
    }

    /** The driver's own conversions refuse zero dates and long times. The protocol leaves out trailing zero fields. */
    private static ResultCursor.Getter spelled(Function<ByteBuffer, String> spelling, Decoder text) {
        return ResultCursor.Getter.raw((value, start, length, out) -> {
            ByteBuffer fields =
                    ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).put(0, value, start, length);
            byte[] spelled = spelling.apply(fields).getBytes(US_ASCII);
            text.decode(spelled, 0, spelled.length, out);
        });
    }

    private static String spellDate(ByteBuffer fields) {
        return padded(fields.getShort(), 4) + "-" + padded(fields.get(), 2) + "-" + padded(fields.get(), 2);
    }

    private static String spellClock(ByteBuffer fields, int days) {
        String clock =
                padded(24 * days + fields.get(), 2) + ":" + padded(fields.get(), 2) + ":" + padded(fields.get(), 2);
        int micros = fields.getInt();
        return micros == 0 ? clock : clock + "." + padded(micros, 6);
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
