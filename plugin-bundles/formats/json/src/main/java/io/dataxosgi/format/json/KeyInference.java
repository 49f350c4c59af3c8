package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Digits;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.format.column.BinaryText;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the keys of all rows, and for each the type that holds every value exactly. */
final class KeyInference {
    private static final int DECIMAL_DIGITS = 38;
    private static final int DOUBLE_DIGITS = 17;
    private static final Pattern MOMENT = Pattern.compile(
            "(?!0000)\\d{4}-\\d\\d-\\d\\d([T ](?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d{1,6})?(Z|[-+](?:0\\d|1[0-5]):[0-5]\\d)?)?");

    private final JsonScanner json = new JsonScanner();
    private final WriteBuffer unescaped = new WriteBuffer();
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final Predicate<String> parsesTexts;

    /** The keys of the last row, which the next most likely repeats. */
    private final List<Key> order = new ArrayList<>();

    private static final class Key {
        final Set<String> types = new HashSet<>();
        final boolean parsesTexts;
        byte[] spelling = {};
        int digits = 1;
        int scale;
        boolean exceedsDouble;

        Key(boolean parsesTexts) {
            this.parsesTexts = parsesTexts;
        }
    }

    /** Takes the keys whose texts may turn out to be dates or bytes. */
    KeyInference(Predicate<String> parsesTexts) {
        this.parsesTexts = parsesTexts;
    }

    /** Throws {@link DataException} if the row is no object. */
    void see(byte[] utf8, int from, int end) {
        json.start(utf8, from, end);
        if (json.peek() != '{') {
            json.checkWhole();
            throw new DataException(
                    "not an object", "the row has no keys; list the values to read in column, by index or as $");
        }
        int place = 0;
        for (boolean member = json.open('}'); member; member = json.more('}')) {
            json.peek();
            Key key = place < order.size() && json.skip(order.get(place).spelling) ? order.get(place) : readKey(place);
            place++;
            json.expect(':');
            seeValue(key);
        }
        json.expectEnd();
    }

    private Key readKey(int place) {
        int start = json.position();
        json.text();
        Key key = keys.computeIfAbsent(text(start), name -> new Key(parsesTexts.test(name)));
        if (keys.size() > ColumnKeys.MOST_FIELDS / 10) {
            throw new JobException("the rows have more than " + ColumnKeys.MOST_FIELDS / 10
                    + " different keys; list those to read in column");
        }
        key.spelling = Arrays.copyOfRange(json.bytes(), start, json.position());
        if (place < order.size()) {
            order.set(place, key);
        } else {
            order.add(key);
        }
        return key;
    }

    /** The text that the scanner has just passed. */
    private String text(int start) {
        unescaped.truncate(0);
        JsonStrings.unescape(json.bytes(), start + 1, json.position() - 1, unescaped);
        return new String(unescaped.array(), 0, unescaped.length(), UTF_8);
    }

    private void seeValue(Key key) {
        int first = json.peek();
        int start = json.position();
        if (first == '{' || first == '[') {
            json.skipValue();
            key.types.add("json");
            return;
        }
        switch (json.scalar()) {
            case NULL -> {}
            case BOOLEAN -> key.types.add("boolean");
            case TEXT ->
                key.types.add(key.parsesTexts && !key.types.contains("string") ? typeOf(text(start)) : "string");
            default -> seeNumber(key, start, json.position());
        }
    }

    private static String typeOf(String text) {
        Matcher moment = MOMENT.matcher(text);
        if (!moment.matches()) {
            return BinaryText.isHex(text) ? "bytes" : text.matches("NaN|-?Infinity") ? "real" : "string";
        }
        int month = Integer.parseInt(text, 5, 7, 10);
        if (month < 1
                || month > 12
                || !YearMonth.of(Integer.parseInt(text, 0, 4, 10), month)
                        .isValidDay(Integer.parseInt(text, 8, 10, 10))) {
            return "string";
        }
        return moment.group(1) == null ? "localDate" : moment.group(2) == null ? "date" : "instant";
    }

    private void seeNumber(Key key, int from, int end) {
        byte[] text = json.bytes();
        int start = text[from] == '-' ? from + 1 : from;
        int point = Digits.end(text, start, end);
        int last = point < end && text[point] == '.' ? Digits.end(text, point + 1, end) : point;
        key.types.add(point == end ? "long" : "double");
        if (last == end && end - start <= DOUBLE_DIGITS - 2) {
            key.digits = Math.max(key.digits, point - start);
            key.scale = Math.max(key.scale, end - point - 1);
        } else if (end - last > 5 || end - start > 1000) {
            key.types.add("string");
        } else {
            BigDecimal number = new BigDecimal(new String(text, from, end - from, US_ASCII));
            key.digits = Math.max(key.digits, number.precision() - number.scale());
            key.scale = Math.max(key.scale, number.scale());
            double real = number.doubleValue();
            key.exceedsDouble |= number.stripTrailingZeros().precision() > DOUBLE_DIGITS + 1
                    || Double.isInfinite(real)
                    || (real == 0 && number.signum() != 0)
                    || (point == end && new BigDecimal(real).compareTo(number) != 0);
            if (point == end && number.toBigInteger().bitLength() >= Long.SIZE) {
                key.types.add("double");
            }
        }
    }

    /** The reader's {@code column}. */
    List<Map<String, Object>> columns() {
        List<Map<String, Object>> entries = new ArrayList<>();
        keys.forEach((name, key) -> {
            Map<String, Object> entry = new LinkedHashMap<>();
            entry.put("name", JsonPath.toKey(name));
            entry.put("type", typeOf(key));
            if (typeOf(key).equals("double")) {
                entry.put("size", key.digits + key.scale);
                entry.put("scale", key.scale);
            }
            entries.add(entry);
        });
        return entries;
    }

    private static String typeOf(Key key) {
        if (key.types.isEmpty() || key.types.equals(Set.of("real"))) {
            return "string";
        }
        if (!Set.of("long", "double", "real").containsAll(key.types)) {
            return key.types.size() == 1 ? key.types.iterator().next() : "string";
        }
        if (!key.types.contains("real") && key.digits + key.scale <= DECIMAL_DIGITS) {
            return key.types.contains("double") ? "double" : "long";
        }
        return key.exceedsDouble ? "string" : "real";
    }
}
