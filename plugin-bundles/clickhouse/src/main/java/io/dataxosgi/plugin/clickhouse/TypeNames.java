package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.plugin.clickhouse.BinaryType.Conversions;
import io.dataxosgi.spi.JobException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the names of types as the server spells them. */
final class TypeNames {
    private static final Pattern NAME = Pattern.compile("(?s)(\\w+)(?:\\((.*)\\))?");
    private static final Pattern INTEGER = Pattern.compile("(U?)Int(\\d+)");
    private static final Pattern ENUM_VALUE = Pattern.compile("(?s)'(.*)' = (-?\\d+)");

    /** The name of a member of a tuple. */
    private static final Pattern MEMBER = Pattern.compile("^(\\w+|`[^`]*`) (?=\\w)");

    private TypeNames() {}

    /** Throws {@link JobException} for a type whose bytes are not known here. */
    static BinaryType of(String column, String name, Conversions conversions) {
        Matcher parts = NAME.matcher(name.strip());
        String base = parts.matches() ? parts.group(1) : "";
        List<String> arguments =
                base.isEmpty() || parts.group(2) == null ? List.of() : TableNames.items(parts.group(2), true);
        IntFunction<BinaryType> inner =
                i -> of(column, MEMBER.matcher(arguments.get(i)).replaceFirst(""), conversions);
        Matcher integer = INTEGER.matcher(base);
        if (integer.matches()) {
            int size = Integer.parseInt(integer.group(2)) / Byte.SIZE;
            return new Scalars.Exact(size, integer.group(1).isEmpty(), 0, 0, conversions);
        }
        return switch (base) {
            case "Nullable" -> new Composites.OrNull(inner.apply(0));
            case "LowCardinality" -> inner.apply(0);
            case "SimpleAggregateFunction" -> inner.apply(1);
            case "Array" -> new Composites.Array(inner.apply(0));
            case "Tuple" ->
                new Composites.Tuple(
                        IntStream.range(0, arguments.size()).mapToObj(inner).toList());
            case "Map" -> new Composites.Mapping(inner.apply(0), inner.apply(1));
            case "Decimal" ->
                decimal(Integer.parseInt(arguments.get(0)), Integer.parseInt(arguments.get(1)), conversions);
            case "Float32" -> new Scalars.Floating(Float.BYTES);
            case "Float64" -> new Scalars.Floating(Double.BYTES);
            case "Bool" -> new Scalars.Bool();
            case "Date" -> new Scalars.Day(Short.BYTES);
            case "Date32" -> new Scalars.Day(Integer.BYTES);
            case "DateTime" -> new Scalars.Moment(Integer.BYTES, 0, conversions);
            case "DateTime64" -> new Scalars.Moment(Long.BYTES, Integer.parseInt(arguments.get(0)), conversions);
            // No value of the type Nothing is ever sent.
            case "String", "Nothing" -> new Scalars.Text(0);
            case "FixedString" -> new Scalars.Text(Integer.parseInt(arguments.get(0)));
            case "UUID" -> new Scalars.Uuid();
            case "IPv4" -> new Scalars.Ip(4);
            case "IPv6" -> new Scalars.Ip(16);
            case "Enum8", "Enum16" -> enumeration(base.equals("Enum8") ? 1 : 2, arguments);
            default ->
                throw new JobException("column " + column + " has the ClickHouse type " + name
                        + ", which cannot be moved as it is; leave it out, read toString(" + column
                        + "), or write to a String column that a view converts");
        };
    }

    static BinaryType of(Column column) {
        return of(column.name(), column.type(), Conversions.UNUSED);
    }

    static BinaryType bare(Column column) {
        return bare(of(column));
    }

    /** The type without its Nullable. */
    static BinaryType bare(BinaryType type) {
        return type instanceof Composites.OrNull orNull ? orNull.inner() : type;
    }

    private static BinaryType decimal(int digits, int scale, Conversions conversions) {
        int size = digits <= 9 ? 4 : digits <= 18 ? 8 : digits <= 38 ? 16 : 32;
        return new Scalars.Exact(size, true, digits, scale, conversions);
    }

    private static BinaryType enumeration(int size, List<String> values) {
        Map<String, Long> numbers = new HashMap<>();
        Map<Long, String> names = new HashMap<>();
        for (String value : values) {
            ENUM_VALUE.matcher(value).results().forEach(parts -> {
                String name = parts.group(1).translateEscapes();
                numbers.put(name, Long.valueOf(parts.group(2)));
                names.put(Long.valueOf(parts.group(2)), name);
            });
        }
        return new Scalars.Enumeration(size, numbers, names);
    }
}
