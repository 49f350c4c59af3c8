package io.dataxosgi.plugin.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.mysql.cj.jdbc.JdbcConnection;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Streams a query's rows, taking each value as the server sent it. In text the server cuts a {@code float} to six
 * digits, so a query that has one is read in the binary protocol.
 */
record MysqlReading(Catalog catalog) implements ReadSupport {

    private static final Parameter<Boolean> CHECK_SLAVE = Parameter.flag(
                    "checkSlave",
                    "Whether to pass over a read-only replica that is stopped, or still lacks rows of yesterday.")
            .orElse(false);

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(CHECK_SLAVE);
    }

    @Override
    public void checkServer(Session session) throws SQLException {
        if (!session.config().get(CHECK_SLAVE)
                || !session.query("SELECT @@read_only", row -> row.getBoolean(1))
                        .get(0)) {
            return;
        }
        for (long lag : lags(session)) {
            if (lag == Long.MAX_VALUE
                    || lag
                            > LocalTime.now(session.context().zone("checkSlave has to know when midnight was"))
                                    .toSecondOfDay()) {
                throw new SQLException("checkSlave finds that this replica is stopped, or has not reached midnight");
            }
        }
    }

    @Override
    public boolean splitsUnasked() {
        return true;
    }

    @Override
    public void checkSources(Session session, Map<String, String> queries) throws SQLException {
        DaylightSavingCheck.check(session, queries);
    }

    /** MySQL before 8.0.22 knows only the second statement, and from 8.4 only the first. */
    private static List<Long> lags(Session session) throws SQLException {
        try {
            return session.query("SHOW REPLICA STATUS", MysqlReading::lag);
        } catch (SQLException e) {
            if (session.classify(e) != Fault.SYNTAX) {
                throw e;
            }
            return session.query("SHOW SLAVE STATUS", MysqlReading::lag);
        }
    }

    /** In seconds. A replica that is not running reports none. */
    private static long lag(ResultSet status) throws SQLException {
        boolean oldWords = Column.all(status.getMetaData()).stream()
                .anyMatch(column -> column.name().equals("Seconds_Behind_Master"));
        long seconds = status.getLong(oldWords ? "Seconds_Behind_Master" : "Seconds_Behind_Source");
        return status.wasNull() ? Long.MAX_VALUE : seconds;
    }

    @Override
    public Cursor open(Session session, TypeMappings types, String query, ReadOptions options) throws SQLException {
        List<Column> columns = catalog.describe(session, query);
        MysqlTypes own = new MysqlTypes(SessionSettings.of(session));
        if (options.encoding().isPresent()) {
            session.execute("SET character_set_results = NULL");
        }
        if (columns.stream().noneMatch(column -> types.kind(column) == Kind.FLOAT)) {
            ResultSet result = execute(session, query, Integer.MIN_VALUE);
            // Only JDBC's way shows a dirty row in the charsets of its columns.
            return options.encoding().isEmpty()
                    ? new TextCursor(result, own, session, options)
                    : new ResultCursor(result, own::of, session, options);
        }
        PreparedStatement statement =
                session.jdbc().unwrap(JdbcConnection.class).serverPrepareStatement(query);
        statement.setFetchSize(Integer.MIN_VALUE);
        return new ResultCursor(statement.executeQuery(), column -> inBinary(own.of(column)), session, options);
    }

    private static ColumnMapping inBinary(ColumnMapping mapping) {
        return mapping.readBy((session, options) ->
                binary(mapping.kind(), mapping.portable().scale(), mapping.decoder(session, options)));
    }

    private static Getter binary(Kind kind, int scale, Decoder text) {
        return switch (kind) {
            case LONG, FLOAT, DOUBLE -> (row, index, out) -> out.add(row.getObject(index));
            case DATE -> spelled(MysqlReading::spellDate, text);
            case DATE_TIME, INSTANT -> spelled(fields -> spellDate(fields) + " " + spellClock(fields, 0, scale), text);
            case TIME ->
                spelled(fields -> (fields.get() == 0 ? "" : "-") + spellClock(fields, fields.getInt(), scale), text);
            default -> Getter.raw(text);
        };
    }

    /** The driver's own conversions refuse zero dates and long times. The protocol leaves out trailing zero fields. */
    private static Getter spelled(Function<ByteBuffer, String> spelling, Decoder text) {
        return Getter.raw((value, start, length, out) -> {
            ByteBuffer fields =
                    ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).put(0, value, start, length);
            byte[] spelled = spelling.apply(fields).getBytes(US_ASCII);
            text.decode(spelled, 0, spelled.length, out);
        });
    }

    private static String spellDate(ByteBuffer fields) {
        return padded(fields.getShort(), 4) + "-" + padded(fields.get(), 2) + "-" + padded(fields.get(), 2);
    }

    /** With the digits that the server would write, as a time that is no time of day stays text. */
    private static String spellClock(ByteBuffer fields, int days, int scale) {
        String clock =
                padded(24 * days + fields.get(), 2) + ":" + padded(fields.get(), 2) + ":" + padded(fields.get(), 2);
        int micros = fields.getInt();
        if (micros == 0 && scale <= 0) {
            return clock;
        }
        String fraction = padded(micros, 6);
        boolean fits = scale > 0 && micros % (int) Math.pow(10, 6 - scale) == 0;
        return clock + "." + (fits ? fraction.substring(0, scale) : fraction);
    }

    private static String padded(int number, int width) {
        String digits = Integer.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
