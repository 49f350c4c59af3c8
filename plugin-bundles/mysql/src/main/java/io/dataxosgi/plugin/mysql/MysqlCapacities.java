package io.dataxosgi.plugin.mysql;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.SecondDigits;
import io.dataxosgi.kit.jdbc.types.TextLength;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What MySQL's columns keep. Even a strict session changes these values, with a note at most. */
final class MysqlCapacities {
    private static final Pattern TYPE = Pattern.compile("(?s)(\\w+)(?:\\((.*)\\))?.*");
    private static final Pattern MEMBER = Pattern.compile("'((?:[^']++|'')*+)'");
    private static final Pattern JSON_TOKEN = Pattern.compile("(?s)\"(?:[^\"\\\\]++|\\\\.)*+\"|(-?\\d[-+.\\deE]*+)");
    private static final int LAST_SHORT_YEAR = 99;

    private MysqlCapacities() {}

    /** Takes the type as the table declares it. */
    static Capacity of(Schema.Column column, String declared) {
        Matcher type = TYPE.matcher(declared);
        String name = type.matches() ? type.group(1) : "";
        String details = type.matches() ? Objects.requireNonNullElse(type.group(2), "") : "";
        Capacity usual = Capacity.of(column);
        return switch (name) {
            case "float", "double" ->
                details.contains(",") ? new DecimalPlaces(Integer.parseInt(details.replaceFirst(".*,", ""))) : usual;
            case "time", "datetime", "timestamp" -> new SecondDigits(Integer.parseInt("0" + details));
            case "char", "varchar" ->
                new TextLength(Integer.parseInt(details), TextLength.Unit.CHARACTER, name.equals("char"), false);
            case "tinytext" -> new TextLength(0xff, TextLength.Unit.BYTE);
            case "text" -> new TextLength(0xffff, TextLength.Unit.BYTE);
            case "mediumtext" -> new TextLength(0xff_ffff, TextLength.Unit.BYTE);
            case "enum", "set" -> members(details, name.equals("set"));
            case "year" -> new Year();
            case "json" -> MysqlCapacities::lossOfJson;
            default -> usual;
        };
    }

    /** The server takes a number for a member's position, and another case or accent for the member. */
    private static Capacity members(String list, boolean several) {
        Set<String> members = MEMBER.matcher(list)
                .results()
                .map(member -> unescaped(member.group(1)))
                .collect(Collectors.toSet());
        // The catalog shows a character of four bytes as a question mark.
        Predicate<String> known =
                value -> members.contains(value) || members.contains(value.replaceAll("[^\\x{0}-\\x{ffff}]", "?"));
        return text ->
                (several ? text.isEmpty() || Stream.of(text.split(",", -1)).allMatch(known) : known.test(text))
                        ? null
                        : Capacity.quoted(text) + " is not spelt as any of the column's members";
    }

    private static String unescaped(String member) {
        return Stream.of(member.replace("''", "'").split("\\\\\\\\", -1))
                .map(part -> part.replace("\\n", "\n").replace("\\r", "\r").replace("\\0", "\0"))
                .collect(joining("\\"));
    }

    /** MySQL keeps plain digits as an integer of 64 bits if it can, and any other number as a double. */
    private static @Nullable String lossOfJson(String text) {
        if (text.indexOf(0) >= 0) {
            return Capacity.quoted(text) + " would be cut at its zero byte";
        }
        return JSON_TOKEN
                .matcher(text)
                .results()
                .map(token -> token.group(1))
                .filter(number -> number != null && number.length() > 4 && LongOrDouble.isNumber(number))
                .filter(number -> !isInteger(number) && !LongOrDouble.isDouble(new BigDecimal(number)))
                .findFirst()
                .map(number -> "the number " + Capacity.quoted(number) + " in the JSON would lose digits")
                .orElse(null);
    }

    private static boolean isInteger(String number) {
        return number.matches("-?\\d{1,20}")
                && new BigInteger(number).bitLength() <= (number.startsWith("-") ? Long.SIZE - 1 : Long.SIZE);
    }

    /** DataX reads a year as its first day. */
    private static final class Year implements Capacity {
        @Override
        public @Nullable String loss(Row row, int column, Kind kind) {
            if (kind == Kind.DATE || kind == Kind.DATE_TIME || kind == Kind.INSTANT) {
                LocalDate day = row.asDate(column);
                return day.getDayOfYear() == 1
                        ? loss(Integer.toString(day.getYear()))
                        : day + " would keep only its year";
            }
            return loss(Long.toString(row.asLong(column)));
        }

        @Override
        public @Nullable String loss(String text) {
            long year = Long.parseLong(text);
            return year >= 1 && year <= LAST_SHORT_YEAR ? year + " would be given a century" : null;
        }
    }
}
