package io.dataxosgi.kit.streamload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How rows are spelled in a load, and the headers that tell the server so. */
final class StreamLoadFormat {
    static final Parameter<Object> LOAD_PROPS =
            Parameter.json("loadProps", "Headers of each load, such as format, column_separator and max_filter_ratio.");
    private static final byte[] NULL = "\\N".getBytes(UTF_8);
    private static final byte[] LF = {'\n'};
    private static final byte[] BOM = "\uFEFF".getBytes(UTF_8);
    private static final Pattern HEX = Pattern.compile("(?i)\\\\x((?:\\p{XDigit}{2})+)");

    /** The writer sets these itself, and the others would leave a load uncommitted, or without its label. */
    private static final Pattern RESERVED =
            Pattern.compile("(?i)label|authorization|expect|host|content-length|transfer-encoding"
                    + "|two_phase_commit|group_commit|enable_merge_commit"
                    + "|compress_type|compression|skip_lines|skip_header");

    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<byte[]> names;
    private final boolean plain;
    private final boolean json;
    private final boolean array;
    private final byte[] separator;
    private final byte[] delimiter;
    private final boolean tidiesLines;

    /** The characters that the job has given a meaning in CSV. */
    private final byte[] special;

    /** Throws {@link JobException} for properties that the writer cannot honour. */
    StreamLoadFormat(Product product, Config config, List<String> columns) {
        if (!(config.find(LOAD_PROPS).orElse(Map.of()) instanceof Map<?, ?> properties)) {
            throw config.error(LOAD_PROPS, "give an object, such as {\"format\": \"json\"}");
        }
        properties.forEach((key, value) -> {
            boolean reserved = RESERVED.matcher(key.toString()).matches();
            if (reserved && String.valueOf(value).matches("(?i)false|off_mode")) {
                return;
            }
            if (reserved || !key.toString().matches("[\\w.-]+")) {
                throw config.error(
                        LOAD_PROPS,
                        key + " cannot be set, as the writer could not tell which rows were stored; remove it");
            }
            if (value != null) {
                headers.put(key.toString(), value instanceof String text ? text : new Gson().toJson(value));
            }
        });
        String format = headers.getOrDefault("format", "csv").toLowerCase(Locale.ROOT);
        if (!format.matches("csv|json")
                || !headers.getOrDefault("max_filter_ratio", "0").matches("\\d*\\.?\\d+")) {
            throw config.error(LOAD_PROPS, "format must be csv or json, and max_filter_ratio a number from 0 to 1");
        }
        json = format.equals("json");
        array = json && !Boolean.parseBoolean(headers.get("read_json_by_line"));
        names = columns.stream()
                .map(name -> (new JsonPrimitive(name) + ":").getBytes(UTF_8))
                .toList();
        separator = json ? new byte[] {','} : punctuation(config, "column_separator", "\t");
        delimiter =
                array ? new byte[] {','} : json ? new byte[] {'\n'} : punctuation(config, product.rowDelimiter(), "\n");
        if (json) {
            headers.put("strip_outer_array", Boolean.toString(array));
            // Jobs keep it from CSV, and Doris would cut lines of JSON at it.
            headers.remove(product.rowDelimiter());
        }
        tidiesLines = product.isDoris();
        special = (headers.getOrDefault("enclose", "") + headers.getOrDefault("escape", "")).getBytes(UTF_8);
        // Without the names, columns that a row lacks become NULL, whatever their defaults or old values.
        if (!json
                || !(headers.containsKey("jsonpaths")
                        || "update_flexible_columns".equalsIgnoreCase(headers.get("unique_key_update_mode")))) {
            headers.putIfAbsent("columns", names(columns));
        }
        // A lax server stores NULL for a value that it cannot read.
        headers.putIfAbsent("strict_mode", "true");
        plain = !headers.containsKey("jsonpaths")
                && bare(headers.getOrDefault("columns", names(columns))).startsWith(bare(names(columns)));
    }

    private static String names(List<String> columns) {
        return columns.stream().map(name -> "`" + name + "`").collect(joining(","));
    }

    private static String bare(String names) {
        return names.replaceAll("[`\\s]", "").toLowerCase(Locale.ROOT) + ",";
    }

    /** Whether each value goes to the column of its name, and not where the job's own headers send it. */
    boolean isPlain() {
        return plain;
    }

    /** Whether a load may succeed without some of its rows. */
    boolean mayLeaveRowsOut() {
        return filterRatio() > 0 || headers.containsKey("where");
    }

    Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** The share of a load's rows that the job lets the server drop as bad. */
    double filterRatio() {
        return Double.parseDouble(headers.getOrDefault("max_filter_ratio", "0"));
    }

    void begin(WriteBuffer body) {
        body.truncate(0);
        if (array) {
            body.write('[');
        }
    }

    /** Appends a row, or throws {@link DataException} and appends none of it. */
    void add(Row row, CellFormatter formatter, WriteBuffer body) {
        int start = body.length();
        try {
            if (json) {
                addObject(row, formatter, body);
            } else {
                addLine(row, formatter, body);
            }
        } catch (DataException e) {
            body.truncate(start);
            throw e;
        }
    }

    /** Called once, after at least one row. */
    void end(WriteBuffer body) {
        if (array) {
            body.array()[body.length() - 1] = ']';
        }
    }

    private void addObject(Row row, CellFormatter formatter, WriteBuffer body) {
        for (int i = 0; i < names.size(); i++) {
            body.write(i == 0 ? '{' : ',');
            body.write(names.get(i));
            body.write((row.isNull(i)
                            ? "null"
                            : new JsonPrimitive(new String(formatter.text(row, i), UTF_8)).toString())
                    .getBytes(UTF_8));
        }
        body.write('}');
        body.write(delimiter);
    }

    /** The server's CSV has no escapes that every version reads. */
    private void addLine(Row row, CellFormatter formatter, WriteBuffer body) {
        int line = body.length();
        for (int i = 0; i < names.size(); i++) {
            int field = body.length();
            byte[] text = row.isNull(i) ? NULL : formatter.text(row, i);

            if (!row.isNull(i)) {
                checkSurvives(text, i);
            }
            body.write(text);
            body.write(separator);
            if (holdsBeforeItsEnd(body, field, separator)) {
                throw clash("holds the column separator").inColumn(i);
            }
        }
        body.truncate(body.length() - separator.length);
        if (body.length() == line) {
            throw clash("makes an empty line, which the server skips");
        }
        body.write(delimiter);
        if (holdsBeforeItsEnd(body, line, delimiter)) {
            throw clash("holds the row delimiter");
        }
    }

    private void checkSurvives(byte[] text, int column) {
        if (Arrays.equals(text, NULL)) {
            throw clash("is \\N, which means NULL").inColumn(column);
        }
        boolean endsInCr = text.length > 0 && text[text.length - 1] == '\r';
        if (tidiesLines && column == names.size() - 1 && endsInCr && Arrays.equals(delimiter, LF)) {
            throw clash("ends its line with a CR, which the server drops").inColumn(column);
        }
        if (tidiesLines
                && column == 0
                && Arrays.equals(text, 0, Math.min(text.length, BOM.length), BOM, 0, BOM.length)) {
            throw clash("starts its line with a byte order mark, which the server may drop")
                    .inColumn(column);
        }
        for (byte mark : special) {
            for (byte each : text) {
                if (each == mark) {
                    throw clash("holds the character of enclose or escape").inColumn(column);
                }
            }
        }
    }

    private static boolean holdsBeforeItsEnd(WriteBuffer body, int from, byte[] mark) {
        byte[] bytes = body.array();
        for (int i = from; i < body.length() - mark.length; i++) {
            if (bytes[i] == mark[0] && Arrays.equals(bytes, i, i + mark.length, mark, 0, mark.length)) {
                return true;
            }
        }
        return false;
    }

    private static DataException clash(String cause) {
        return new DataException("a value " + cause, "set \"format\": \"json\" in loadProps");
    }

    /**
     * The header is respelled in hexadecimal, since it can hold neither a line break nor a blank at its ends. But the
     * servers make a character of each byte that is spelled so, which is right only for ASCII.
     */
    private byte[] punctuation(Config config, String header, String usual) {
        String given = headers.getOrDefault(header, "");
        if (given.isEmpty()) {
            headers.remove(header);
            return usual.getBytes(UTF_8);
        }
        Matcher hex = HEX.matcher(given.replaceAll("(?i)(?<=\\p{XDigit})\\\\x", ""));
        StringBuilder mark = new StringBuilder();
        if (hex.matches()) {
            for (byte each : HexFormat.of().parseHex(hex.group(1))) {
                mark.append((char) each);
            }
        } else {
            mark.append(given.replace("\\t", "\t").replace("\\n", "\n"));
        }
        byte[] bytes = mark.toString().getBytes(UTF_8);
        if (bytes.length == mark.length()) {
            headers.put(header, "\\x" + HexFormat.of().formatHex(bytes));
        } else if (!hex.matches() && mark.chars().anyMatch(c -> c <= ' ')) {
            throw config.error(
                    LOAD_PROPS,
                    header + " cannot hold blanks or line breaks beside characters beyond ASCII; choose another");
        }
        return bytes;
    }
}
