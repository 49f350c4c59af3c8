package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.ColumnConverter;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.stream.TextStreams;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Turns the JSON of a row into the cells that {@code column} asks for, in one pass and with no tree. */
final class RowParser {
    /** The reason of a row whose text, and not just a value, is at fault. */
    static final String NOT_JSON = "not JSON";

    private final JsonFactory factory = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final List<DeclaredColumn> columns;
    private final ColumnConverter[] converters;
    private final List<Node> ends = new ArrayList<>();
    private final Node root = new Node();

    /** Whether an array would give nothing but nulls. */
    private final boolean keysOnly;

    /** Whether a key that differs from a wanted one only in case or outer blanks makes its row dirty. */
    private final boolean doubts;

    private CharBuffer chars = CharBuffer.allocate(1 << 10);
    private long row;

    /** A place in a row that a column's path leads to or through. */
    private static final class Node {
        final Map<Object, Node> children = new HashMap<>();
        boolean wanted;

        @Nullable
        Node parent;

        Object step = "";

        /** Its keys in the current row that no path has. */
        final List<String> strays = new ArrayList<>();

        /** A key that the rows had where this one was missing, and that is spelt nearly like it. */
        String similar = "";

        /** The last row that had it; 0 if none did. */
        long row;

        Kind kind = Kind.NULL;
        String text = "";
    }

    RowParser(Config config, Context context) {
        doubts = !config.get(TextReaderKeys.TRUST_SETTINGS);
        columns = DeclaredColumn.all(config);
        converters = ColumnConverter.of(columns, Optional.empty(), config.find(TextReaderKeys.NULL_FORMAT), context);
        for (DeclaredColumn column : columns) {
            Node node = column.isConstant() ? new Node() : root;
            for (Object step : column.isConstant() ? List.of() : pathOf(column).steps()) {
                Node child = node.children.computeIfAbsent(step, absent -> new Node());
                child.parent = node;
                child.step = step;
                node = child;
            }
            node.wanted = true;
            ends.add(node);
        }
        keysOnly = !root.wanted
                && !root.children.isEmpty()
                && root.children.keySet().stream().allMatch(String.class::isInstance);
    }

    /** Adds the cells of one row, or throws {@link DataException}. */
    void addCells(ByteBuffer utf8, RowSender out) throws IOException {
        parse(utf8);
        for (int index = 0; index < columns.size(); index++) {
            try {
                add(columns.get(index), converters[index], ends.get(index), out);
            } catch (DataException e) {
                throw e.inColumn(index);
            }
        }
    }

    /** Finds the values of one row, or throws {@link DataException}. */
    void parse(ByteBuffer utf8) throws IOException {
        if (chars.capacity() < utf8.remaining()) {
            chars = CharBuffer.allocate(utf8.remaining());
        }
        if (decoder.reset().decode(utf8, chars.clear(), true).isError()) {
            throw new DataException(
                    DataException.INVALID_BYTES, "the row is not valid text; set encoding to the file's character set");
        }
        row++;
        try (JsonParser json = factory.createParser(chars.array(), 0, chars.position())) {
            JsonToken first = json.nextToken();
            if (first == null) {
                throw new DataException(NOT_JSON, "a row is missing beside a comma");
            }
            visit(root, json);
            if (json.nextToken() != null) {
                throw new DataException(NOT_JSON, "there is more after the row's value");
            }
            if (!first.isStructStart() && !root.children.isEmpty()) {
                throw new DataException("not an object", "the row is a bare value; a column with the name $ reads it");
            }
            if (first == JsonToken.START_ARRAY && keysOnly) {
                throw new DataException("not an object", "the row is an array; read its values by index, or as $[0]");
            }
        } catch (JsonProcessingException e) {
            throw new DataException(
                    NOT_JSON,
                    e.getOriginalMessage()
                            .replaceFirst(
                                    "(?s)(: enable `| \\((start marker|for \\w+ starting) at| \\(not recognized as|, from `).*",
                                    ""));
        }
    }

    /** Remembers the keys of the current row that may be meant by a column which it lacks. */
    void noteNearMisses() {
        for (Node end : ends) {
            stray(end, KeySpelling::isNear).ifPresent(key -> end.similar = key);
        }
    }

    /** Shows the texts of the current row. */
    void showDates(DateForms forms) {
        for (int column = 0; column < ends.size(); column++) {
            if (ends.get(column).row == row && ends.get(column).kind == Kind.TEXT) {
                forms.see(column, ends.get(column).text);
            }
        }
    }

    /** The columns that no row so far had, each with a similar key or the empty text. */
    Map<String, String> neverFound() {
        Map<String, String> absent = new LinkedHashMap<>();
        for (int index = 0; index < columns.size(); index++) {
            DeclaredColumn column = columns.get(index);
            if (ends.get(index).row == 0 && !column.isConstant()) {
                absent.put(column.index().map(at -> "index " + at).orElse(column.name()), ends.get(index).similar);
            }
        }
        return absent;
    }

    /** A key that stands where the current row leaves a path, and is like the path's own. */
    private Optional<String> stray(Node end, BiPredicate<String, String> alike) {
        Node missing = end;
        while (missing.parent != null && missing.parent.row != row) {
            missing = missing.parent;
        }
        if (missing.row != row && missing.parent != null && missing.step instanceof String key) {
            for (String stray : missing.parent.strays) {
                if (alike.test(key, stray)) {
                    return Optional.of(stray);
                }
            }
        }
        return Optional.empty();
    }

    private static JsonPath pathOf(DeclaredColumn column) {
        return column.index()
                .map(index -> new JsonPath(List.of(index)))
                .or(() -> JsonPath.parse(column.name()))
                .orElseThrow();
    }

    private void add(DeclaredColumn column, ColumnConverter converter, Node node, RowSender out) {
        if (column.isConstant()) {
            converter.addConstant(out);
        } else if (node.row != row || node.kind == Kind.NULL) {
            if (doubts && node.row != row) {
                stray(node, KeySpelling::isSame).ifPresent(key -> {
                    throw new DataException(
                            "key spelt otherwise",
                            "the row has \"" + key + "\", but no " + column.name() + TextStreams.OR_TRUST);
                });
            }
            out.addNull();
        } else {
            byte[] utf8 = encode(node.text);
            if (node.kind != Kind.TEXT && column.takes(node.kind)) {
                out.addParsed(node.kind, utf8, 0, utf8.length);
            } else {
                converter.addText(utf8, 0, utf8.length, out);
            }
        }
    }

    /** An escape can spell half of a surrogate pair, which Java would silently encode as a question mark. */
    private static byte[] encode(String text) {
        for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
            if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at))) {
                throw new DataException("invalid text", "an escape spells half of a surrogate pair");
            }
        }
        return text.getBytes(UTF_8);
    }

    private void visit(@Nullable Node node, JsonParser json) throws IOException {
        if (node == null) {
            json.skipChildren();
            return;
        }
        if (node.row == row) {
            throw new DataException("duplicate key", "the row has \"" + json.currentName() + "\" twice");
        }
        node.row = row;
        node.strays.clear();
        JsonToken token = json.currentToken();
        if (token.isStructStart()) {
            visitMembers(node, json);
            return;
        }
        node.text = json.getText();
        node.kind = switch (token) {
            case VALUE_NULL -> Kind.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            case VALUE_NUMBER_INT -> Kind.LONG;
            case VALUE_NUMBER_FLOAT -> Kind.DECIMAL;
            default -> Kind.TEXT;
        };
    }

    private void visitMembers(Node node, JsonParser json) throws IOException {
        int from = node.wanted ? (int) json.currentTokenLocation().getCharOffset() : 0;
        for (int index = 0; !json.nextToken().isStructEnd(); index++) {
            Object step = index;
            if (json.currentToken() == JsonToken.FIELD_NAME) {
                step = json.currentName();
                json.nextToken();
            }
            Node child = node.children.get(step);
            if (child == null && step instanceof String key && !node.children.isEmpty()) {
                node.strays.add(key);
            }
            visit(child, json);
        }
        if (node.wanted) {
            node.kind = Kind.TEXT;
            node.text = compact(
                    chars.array(), from, (int) json.currentTokenLocation().getCharOffset() + 1);
        }
    }

    /** Valid JSON as it was written, without the blanks between its tokens. */
    static String compact(char[] json, int from, int to) {
        StringBuilder text = new StringBuilder(to - from);
        boolean quoted = false;
        boolean escaped = false;
        for (int at = from; at < to; at++) {
            char next = json[at];
            quoted ^= next == '"' && !escaped;
            escaped = next == '\\' && !escaped;
            if (quoted || next > ' ') {
                text.append(next);
            }
        }
        return text.toString();
    }
}
