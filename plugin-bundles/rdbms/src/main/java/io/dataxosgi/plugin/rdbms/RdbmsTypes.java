package io.dataxosgi.plugin.rdbms;

import static io.dataxosgi.kit.jdbc.types.ColumnMapping.typed;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TextLength;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** JDBC's types. Whatever has no kind of its own travels as the driver's text. */
final class RdbmsTypes extends TypeMappings {

    /** What a reader passes on as text since Java has no form for it. The database takes or refuses it. */
    private static final Pattern BEYOND_JAVA = Pattern.compile(
            "-?infinity|-?\\d{2,3}:\\d\\d:\\d\\d(\\.\\d+)?|\\d{4,}-\\d\\d-\\d\\d( \\d\\d:[-+:.\\d]+)?( BC)?");

    private static final Pattern DAY_BEYOND_JAVA =
            Pattern.compile("-?infinity|\\d{4,}-\\d\\d-\\d\\d( 00:00:00)?( BC)?");
    private static final int LONG_DIGITS = 18;

    /** The scale that Oracle's driver gives a number whose point is not fixed. */
    private static final int ORACLE_FLOATING = -127;

    private final Vendor vendor;

    RdbmsTypes(Vendor vendor) {
        this.vendor = vendor;
    }

    /** Other databases are told only what they need to know, and what every driver reports alike. */
    @Override
    public ColumnMapping of(Column column) {
        Kind kind = kindOf(column);
        boolean bits = column.type().equals("bit");
        ColumnMapping mapping = typed(column, kind)
                .sized(0, -1)
                .named(bits && column.size() > 1 ? "bit(" + column.size() + ")" : column.type())
                .boundBy(new TypedBinder(column, vendor));
        if (!vendor.hasTypedColumns()) {
            return untyped(mapping, column);
        }
        mapping.declaredAs(declared(column, kind))
                .replacingNull(vendor == Vendor.MYSQL && column.type().equals("timestamp") && !column.nullable());
        switch (kind) {
            case LONG -> number(mapping).encodedBy(RdbmsTypes::putInteger);
            case FLOAT, DOUBLE ->
                number(mapping).encodedBy((row, cell, out) -> {
                    double value =
                            row.value(cell) instanceof Float exact && kind == Kind.FLOAT ? exact : row.asDouble(cell);
                    out.putValue(storable(value));
                });
            case DECIMAL -> {
                boolean fixed = mapping.declared().size() > 0 && column.scale() != ORACLE_FLOATING;
                number(mapping)
                        .encodedBy(this::putDecimal)
                        .keeping(fixed ? new DecimalPlaces(column.scale()) : Capacity.ANY);
            }
            // As objects, infinity and 838:59:59 would become other values.
            case DATE, TIME -> temporal(mapping).readBy((session, options) -> spelled(kind, options));
            case DATE_TIME, INSTANT -> temporal(mapping).readBy((session, options) -> new TimestampGetter(kind));
            case TEXT -> text(mapping, column);
            default -> {}
        }
        return bits ? mapping.encodedBy(bitEncoder(Math.max(1, column.size()))) : mapping;
    }

    @Override
    protected void complete(ColumnMapping mapping, Session session, String table) {
        switch (vendor) {
            case ORACLE -> CharacterRepertoire.addForOracle(mapping, session);
            case SQLSERVER -> CharacterRepertoire.addForSqlserver(mapping, session, table);
            default -> {}
        }
    }

    private static ColumnMapping number(ColumnMapping mapping) {
        return mapping.readBy((session, options) -> plainOr(spelled(mapping.kind(), options)));
    }

    private ColumnMapping temporal(ColumnMapping mapping) {
        Kind kind = mapping.kind();
        return mapping.encodedFor(context -> Encoders.orAsText(
                vendor.takesDatesAsText()
                        ? Encoders.literal(kind)
                        : TypedValues.encoder(mapping.column(), kind, context),
                kind == Kind.DATE ? DAY_BEYOND_JAVA : BEYOND_JAVA));
    }

    private void text(ColumnMapping mapping, Column column) {
        Getter text = RdbmsTypes::addText;
        mapping.readBy((session, options) ->
                inCharset(column, options, column.jdbcType() == Types.BIT ? plainOr(text) : text));
        if (vendor == Vendor.MYSQL && column.jdbcType() == Types.CHAR) {
            mapping.keeping(new TextLength(column.size(), TextLength.Unit.CHARACTER, true, false));
        } else if (vendor != Vendor.MYSQL && (column.jdbcType() == Types.CHAR || column.jdbcType() == Types.NCHAR)) {
            mapping.sized(column.size()).named("bpchar");
        }
        if (vendor == Vendor.H2 && column.type().equals("json")) {
            // It parses bytes, and would make a JSON string of a text.
            mapping.encodedBy(
                    (row, cell, out) -> out.putValue(row.asString(cell).getBytes(UTF_8)));
        }
    }

    /** For SQLite, where a column's type is only a leaning. */
    private static ColumnMapping untyped(ColumnMapping mapping, Column column) {
        boolean numeric = !column.type().matches("(?!.*int).*(char|clob|text|blob).*");
        Getter getter = column.type().matches("date|time|datetime|timestamp")
                ? RdbmsTypes::storedDate
                : plainOr(RdbmsTypes::addText);
        Capacity numbers = column.type().matches(".*(real|floa|doub).*") ? LongOrDouble.REAL : new LongOrDouble();
        return mapping.declaredAs(new Schema.Column(column.name(), Kind.TEXT))
                .readBy((session, options) -> inCharset(column, options, getter))
                .encodedBy((row, cell, out) -> asItIs(row, cell, out, numeric))
                .keeping(numeric ? numbers : Capacity.ANY);
    }

    private static Getter inCharset(Column column, ReadOptions options, Getter otherwise) {
        return options.encoding().isPresent() && isCharacter(column)
                ? Getter.raw(Decoder.text(options.encoding().get()))
                : otherwise;
    }

    private static void addText(ResultSet row, int index, RowSender out) throws SQLException {
        out.add(row.getString(index));
    }

    /** Names come first where drivers report a type as one that would lose part of it. */
    private static Kind kindOf(Column column) {
        return switch (column.type()) {
            case "timestamptz", "timestamp with time zone", "datetimeoffset" -> Kind.INSTANT;
            case "timetz", "uuid" -> Kind.TEXT;
            case "year" -> Kind.LONG;
            case "money" -> column.jdbcType() == Types.DOUBLE ? Kind.TEXT : Kind.DECIMAL;
            default -> column.jdbcType() == Types.BIT && column.size() > 1 ? Kind.TEXT : TypedValues.kind(column);
        };
    }

    /** A driver that reports too narrow a column makes rows dirty, which is the safe mistake. */
    private Schema.Column declared(Column column, Kind kind) {
        int size = switch (kind) {
            case LONG -> column.type().contains("unsigned") ? 0 : TypedValues.bits(column);
            case DECIMAL -> column.type().matches("(dec)?float") ? 0 : column.size();
            case TEXT -> isCharacter(column) ? column.size() : 0;
            case BYTES -> column.size();
            default -> 0;
        };
        int scale = column.scale();
        if (vendor == Vendor.MYSQL && (kind == Kind.TIME || kind == Kind.DATE_TIME)) {
            // Connector/J tells the digits of a second only by the length of the whole text.
            scale = Math.max(
                    scale, column.size() - (kind == Kind.TIME ? "-838:59:59." : "2000-01-01 00:00:00.").length());
        }
        return new Schema.Column(column.name(), kind, size, scale, column.nullable(), column.type());
    }

    private static boolean isCharacter(Column column) {
        return switch (column.jdbcType()) {
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.CLOB -> true;
            default -> isNational(column);
        };
    }

    static boolean isNational(Column column) {
        return Set.of(Types.NCHAR, Types.NVARCHAR, Types.LONGNVARCHAR, Types.NCLOB)
                .contains(column.jdbcType());
    }

    private static void storedDate(ResultSet row, int index, RowSender out) throws SQLException {
        Object value = row.getObject(index);
        if (value instanceof Number) {
            throw new DataException(
                    "a number in place of a date",
                    value + " has no unit; use sqlitereader, and name one in its dateUnit");
        }
        out.add(value);
    }

    /** Takes the driver's own object if it is of a type that a cell holds. */
    private static Getter plainOr(Getter other) {
        return (row, index, out) -> {
            Object value = row.getObject(index);
            if (value == null || value instanceof byte[] || value instanceof String || isPlainNumber(value)) {
                out.add(value);
            } else {
                other.add(row, index, out);
            }
        };
    }

    private static boolean isPlainNumber(Object value) {
        return value instanceof Number && value.getClass().getPackageName().startsWith("java.");
    }

    private static Getter spelled(Kind kind, ReadOptions options) {
        return Getter.spelled(UnaryOperator.identity(), Decoder.of(kind, options));
    }

    /** An unsigned column takes more than a long holds. */
    private static void putInteger(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.DECIMAL || row.kind(column) == Kind.TEXT) {
            BigDecimal value = row.asDecimal(column);
            if (value.scale() == 0 && value.precision() > LONG_DIGITS) {
                out.putValue(value);
                return;
            }
        }
        out.putValue(row.asLong(column));
    }

    private void putDecimal(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.DOUBLE && !Double.isFinite(row.asDouble(column))) {
            out.putValue(storable(row.asDouble(column)));
        } else {
            out.putValue(row.asDecimal(column));
        }
    }

    /** MySQL's drivers put NaN into the SQL as a bare word, for which the server fails the whole statement. */
    private double storable(double value) {
        return vendor == Vendor.MYSQL ? TypedValues.finite(value, "MySQL") : value;
    }

    /** MySQL would store the bytes of a text's digits. */
    private Encoder bitEncoder(int width) {
        return new BitEncoder(
                width,
                (digits, out) ->
                        out.putValue(vendor == Vendor.MYSQL ? new BigDecimal(new BigInteger(digits, 2)) : digits));
    }

    private static void asItIs(Row row, int column, CellSink out, boolean numeric) {
        switch (row.kind(column)) {
            case BOOLEAN, LONG -> out.putValue(row.asLong(column));
            // As a number, SQLite would store NULL for NaN.
            case FLOAT, DOUBLE ->
                out.putValue(Double.isNaN(row.asDouble(column)) ? "NaN" : (Object) row.asDouble(column));
            case BYTES -> Encoders.bytes(row, column, out);
            default -> {
                if (numeric) {
                    LongOrDouble.put(row.asString(column), out);
                } else {
                    Encoders.text(row, column, out);
                }
            }
        }
    }
}
