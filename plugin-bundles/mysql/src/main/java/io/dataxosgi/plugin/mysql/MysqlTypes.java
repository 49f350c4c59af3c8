package io.dataxosgi.plugin.mysql;

import static io.dataxosgi.kit.jdbc.types.ColumnMapping.textual;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** MySQL's types, by the names that the driver gives them. */
final class MysqlTypes extends TypeMappings {

    private static final Pattern PADDED_NUMBER = Pattern.compile(" *[-+]?\\d+(\\.\\d+)? *");
    private static final Pattern DURATION = Pattern.compile("-?\\d{2,3}:\\d\\d:\\d\\d(\\.\\d+)?");
    private static final byte[] ZERO_DATE = "0000-00-00".getBytes(US_ASCII);
    private static final int SECOND_LENGTH = "2000-01-01 00:00:00".length();
    private static final int MOST_DIGITS = 65;
    private static final int MOST_SCALE = 30;
    private static final int LONGEST_CHAR = 255;
    private static final String PADDING_COLLATION = "utf8mb4_bin";

    /** Whether the job has a zone in which a date and time is one instant: one without summer time. */
    private final boolean zoned;

    /** Keeps keys apart that differ in case, accents or, if the server can, the blanks at their ends. */
    private final String keyCollation;

    private final SessionSettings settings;

    /** For describing columns, which no setting changes. */
    MysqlTypes() {
        this(new SessionSettings(Set.of(), ZoneOffset.UTC));
    }

    MysqlTypes(SessionSettings settings) {
        this(settings, true, PADDING_COLLATION);
    }

    private MysqlTypes(SessionSettings settings, boolean zoned, String keyCollation) {
        this.settings = settings;
        this.zoned = zoned;
        this.keyCollation = keyCollation;
    }

    @Override
    public ColumnMapping of(Column column) {
        int size = column.size();
        int sign = column.type().contains("unsigned") ? 1 : 0;
        return switch (column.type().replace(" unsigned", "")) {
            case "tinyint" -> textual(column, Kind.LONG).sized(Byte.SIZE + sign);
            case "smallint" -> textual(column, Kind.LONG).sized(Short.SIZE + sign);
            case "mediumint" -> textual(column, Kind.LONG).sized(24 + sign);
            case "int" -> textual(column, Kind.LONG).sized(Integer.SIZE + sign);
            case "bigint" -> textual(column, Kind.LONG).sized(Long.SIZE + sign);
            case "year" -> textual(column, Kind.LONG).sized(Short.SIZE).encodedBy(MysqlEncoders::year);
            case "float" -> textual(column, Kind.FLOAT).encodedBy(MysqlEncoders::singlePrecision);
            case "double" -> textual(column, Kind.DOUBLE);
            // LOAD DATA would store 7x as 7, with no more than the note that it gives for rounding.
            case "decimal" ->
                textual(column, Kind.DECIMAL)
                        .sized(size)
                        .encodedBy(Encoders.orAsText(Encoders.literal(Kind.DECIMAL), PADDED_NUMBER));
            case "bit" ->
                (size == 1 ? truth(column) : textual(column, Kind.BYTES))
                        .named(size > 1 ? "bit(" + size + ")" : "bit")
                        .encodedBy(new BitEncoder(size, BitEncoder::putBytes));
            case "char", "varchar" -> textual(column, Kind.TEXT).sized(size);
            case "json" -> textual(column, Kind.TEXT).decodedBy((session, options) -> Decoder.utf8());
            case "binary", "varbinary" -> textual(column, Kind.BYTES).sized(size);
            case "tinyblob", "blob", "mediumblob", "longblob", "geometry", "vector" -> textual(column, Kind.BYTES);
            case "time" ->
                textual(column, Kind.TIME)
                        .sized(0, fraction(size - "-838:59:59".length()))
                        .named("mysql time")
                        .encodedBy(Encoders.orAsText(Encoders.literal(Kind.TIME), DURATION));
            case "date" -> date(column, Kind.DATE, column.scale());
            case "datetime" -> date(column, Kind.DATE_TIME, fraction(size - SECOND_LENGTH));
            case "timestamp" -> date(column, Kind.INSTANT, fraction(size - SECOND_LENGTH));
            default -> textual(column, Kind.TEXT);
        };
    }

    /** The driver tells neither an enum's members nor the digits of a second. */
    @Override
    public List<ColumnMapping> forWriting(Session session, String table, List<Column> columns) throws SQLException {
        List<ColumnMapping> mappings = columns.stream()
                .map(new MysqlTypes(SessionSettings.of(session))::of)
                .toList();
        Map<String, String> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        session.connection().rows("SHOW COLUMNS FROM " + table, 2).forEach(row -> declared.put(row.get(0), row.get(1)));
        for (ColumnMapping mapping : mappings) {
            Column column = mapping.column();
            mapping.keeping(
                    MysqlCapacities.of(mapping.portable(), declared.getOrDefault(column.name(), column.type())));
        }
        return mappings;
    }

    @Override
    public boolean keepsZeroDates(Session session) throws SQLException {
        return !SessionSettings.of(session).modes().contains("NO_ZERO_DATE");
    }

    /** Each server runs only its own kind of comment. */
    @Override
    public TypeMappings forDeclaring(Session session) throws SQLException {
        String server =
                session.texts("SELECT 0 /*!80017 + 1 */ /*M!100202 + 2 */").get(0);
        String collation =
                server.equals("0") ? PADDING_COLLATION : server.equals("1") ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin";
        Optional<ZoneRules> rules = session.context().namedZone().map(ZoneId::getRules);
        return new MysqlTypes(
                settings, rules.isPresent() && rules.get().getTransitionRules().isEmpty(), collation);
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        if (bits(column) > 0 && bits(column) <= Long.SIZE) {
            return column.type();
        }
        String text = isPadded(column) && column.size() <= LONGEST_CHAR ? "char" : "varchar";
        return switch (column.kind()) {
            case LONG -> integer(column, "int", "bigint unsigned");
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case DECIMAL -> decimal(column, MOST_DIGITS, MOST_SCALE, MOST_SCALE, narrowing);
            case BYTES -> RowSize.lengths("varbinary", "longblob").declare(column.size(), key, narrowing);
            case DATE_TIME -> "datetime" + secondDigits(column, MICRO_DIGITS, narrowing);
            case INSTANT -> instant(column, narrowing);
            case TEXT, NULL ->
                RowSize.lengths(text, "longtext").declare(column.size(), key, narrowing)
                        + (key ? " COLLATE " + (text.equals("char") ? PADDING_COLLATION : keyCollation) : "");
            default -> super.declare(column, key, narrowing);
        };
    }

    @Override
    public List<Schema.Column> fitted(List<Schema.Column> columns, List<Integer> key) {
        return RowSize.fitted(columns, key);
    }

    /** Whether LOAD DATA gets its values as bytes. */
    static boolean isBinary(Column column) {
        return column.type().equals("bit") || new MysqlTypes().kind(column) == Kind.BYTES;
    }

    private static ColumnMapping truth(Column column) {
        return textual(column, Kind.BOOLEAN)
                .decodedBy(
                        (session, options) -> (value, start, length, out) -> out.addBoolean((value[start] & 1) == 1));
    }

    /** These hold values that other databases' types of the same name do not. Many servers take null for the present time. */
    private ColumnMapping date(Column column, Kind kind, int scale) {
        boolean replacesNull = kind == Kind.INSTANT && !column.nullable();
        return textual(column, kind)
                .sized(0, scale)
                .named("mysql " + column.type())
                .replacingNull(replacesNull)
                .decodedBy((session, options) -> unlessZero(
                        kind == Kind.INSTANT ? inSessionZone() : Decoder.of(kind, options), session.context(), options))
                .encodedFor(context -> new MysqlEncoders(settings, context).date(kind, replacesNull));
    }

    private Decoder inSessionZone() {
        byte[] suffix = settings.offset().getId().getBytes(US_ASCII);
        byte[] text = new byte[64];
        return (value, start, length, out) -> {
            System.arraycopy(value, start, text, 0, length);
            System.arraycopy(suffix, 0, text, length, suffix.length);
            out.addLiteral(Kind.INSTANT, text, 0, length + suffix.length);
        };
    }

    private static Decoder unlessZero(Decoder ordinary, Context context, ReadOptions options) {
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

    /** The driver tells the digits of a second only by the length of the whole text. */
    private static int fraction(int withPoint) {
        return withPoint == 0 ? 0 : withPoint >= 2 && withPoint <= 7 ? withPoint - 1 : -1;
    }

    private String instant(Schema.Column column, Consumer<String> narrowing) {
        String digits = secondDigits(column, MICRO_DIGITS, narrowing);
        boolean own = column.type().equals("mysql timestamp");
        if (own || !zoned) {
            if (!own) {
                narrowing.accept(
                        "instants before 1970 or after 2037 are dirty; if common.column.timeZone is UTC, it is a datetime");
            }
            // A column with no default would get one that changes at every update.
            return "timestamp" + digits + (column.nullable() ? " NULL" : " DEFAULT CURRENT_TIMESTAMP" + digits);
        }
        narrowing.accept("it holds the time in the job's zone, and no offset, as a timestamp would end in 2038");
        return "datetime" + digits;
    }
}
