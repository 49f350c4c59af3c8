package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Turns the JSON of a row into the cells that {@code column} asks for, in one pass and with no tree. */
final class RowParser {
    private final JsonScanner json = new JsonScanner();
    private final WriteBuffer rewritten = new WriteBuffer();

    private final List<DeclaredColumn> columns;
    private final ColumnConverter[] converters;
    private final List<Node> ends = new ArrayList<>();
    private final Node root = new Node();

    /** Whether an array would give nothing but nulls. */
    private final boolean keysOnly;

    /** Whether a key that differs from a wanted one only in case or outer blanks makes its row dirty. */
    private final boolean doubts;

    private final boolean allKeys;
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

        /** Where its value is in the row, without quotes. */
        int start;

        int end;

        boolean escaped;
        boolean nested;

        /** Its key as a row last spelt it, with the quotes. */
        byte[] spelling = {};

        /** The key that an object here last began with, and the one that last followed this one. Most rows repeat them. */
        @Nullable
        Node first;

        @Nullable
        Node next;
    }

    /** Takes whether the columns are meant to be all keys, so that a row with another is dirty. */
    RowParser(Config config, boolean allKeys, Context context) {
        this.allKeys = allKeys;
        doubts = !allKeys && !config.get(TextReaderKeys.TRUST_SETTINGS);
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

    /** Adds the cells of the row that was parsed last, or throws {@link DataException}. */
    void addCells(RowSender out) {

        for (int index = 0; index < columns.size(); index++) {
            try {
                add(columns.get(index), converters[index], ends.get(index), out);
            } catch (DataException e) {
                throw e.inColumn(index);
            }
        }
    }

    /** Finds the values of one row, or throws {@link DataException}. */
    void parse(byte[] utf8, int from, int end) {
        if (!Utf8.isValid(utf8, from, end)) {
            throw new DataException(
                    DataException.INVALID_BYTES, "the row is not valid text; set encoding to the file's character set");
        }
        row++;
        json.start(utf8, from, end);
        int first = json.peek();
        visit(root);
        json.expectEnd();

        if (!root.nested && !root.children.isEmpty()) {
            throw new DataException("not an object", "the row is a bare value; a column with the name $ reads it");
        }
        if (first == '[' && keysOnly) {
            throw new DataException("not an object", "the row is an array; read its values by index, or as $[0]");
        }
        if (allKeys && !root.strays.isEmpty()) {
            throw new DataException(
                    "unknown key",
                    "the files that were looked into have no " + Settings.show(root.strays.get(0))
                            + "; list the keys in column");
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
            Node node = ends.get(column);
            if (node.row == row && node.kind == Kind.TEXT) {
                forms.see(column, new String(json.bytes(), node.start, node.end - node.start, UTF_8));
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
        if (missing.row != row
                && missing.parent != null
                && missing.parent.nested
                && missing.step instanceof String key) {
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
        } else if (node.kind != Kind.TEXT && column.takes(node.kind)) {
            out.addParsed(node.kind, json.bytes(), node.start, node.end - node.start);
        } else if (node.nested || node.escaped) {
            rewrite(node);
            converter.addText(rewritten.array(), 0, rewritten.length(), out);
        } else {
            converter.addText(json.bytes(), node.start, node.end - node.start, out);
        }
    }

    private void rewrite(Node node) {
        rewritten.truncate(0);
        if (node.nested) {
            JsonStrings.compact(json.bytes(), node.start, node.end, rewritten);
        } else if (!JsonStrings.unescape(json.bytes(), node.start, node.end, rewritten)) {
            throw new DataException("invalid text", "an escape spells half of a surrogate pair");
        }
    }

    private void visit(Node node) {
        if (node.row == row) {
            // Damage further on matters more, as it may hide other rows.
            json.checkWhole();
            throw new DataException("duplicate key", "the row has \"" + node.step + "\" twice");
        }
        node.row = row;
        int first = json.peek();
        int start = json.position();
        node.nested = first == '{' || first == '[';
        node.kind = node.nested ? Kind.TEXT : json.scalar();
        if (node.nested) {
            visitMembers(node, first);
        }

        int quote = first == '"' ? 1 : 0;
        node.escaped = first == '"' && json.isEscaped();
        node.start = start + quote;
        node.end = json.position() - quote;
    }

    private void visitMembers(Node node, int first) {
        node.strays.clear();
        if (node.children.isEmpty()) {
            json.skipValue();
        } else if (first == '{') {
            visitKeys(node);
        } else {
            visitElements(node);
        }
    }

    private void visitElements(Node node) {

        int index = 0;
        for (boolean member = json.open(']'); member; member = json.more(']')) {
            Node child = node.children.get(index++);
            if (child == null) {
                json.skipValue();
            } else {
                visit(child);
            }
        }
    }

    private void visitKeys(Node node) {
        Node previous = null;
        for (boolean member = json.open('}'); member; member = json.more('}')) {
            Node child = previous == null ? node.first : previous.next;
            json.peek();
            if (child == null || !json.skip(child.spelling)) {
                child = readKey(node);
                if (previous == null) {
                    node.first = child;
                } else {
                    previous.next = child;
                }
            }
            json.expect(':');
            if (child.parent == null) {
                node.strays.add((String) child.step);
                json.skipValue();
            } else {
                visit(child);
            }
            previous = child;
        }
    }

    /** A key that no path has gets a node without a parent, which lasts only while rows repeat it. */
    private Node readKey(Node parent) {
        int start = json.position();
        json.text();
        rewritten.truncate(0);
        JsonStrings.unescape(json.bytes(), start + 1, json.position() - 1, rewritten);
        String key = new String(rewritten.array(), 0, rewritten.length(), UTF_8);
        Node known = parent.children.get(key);
        Node child = known == null ? new Node() : known;
        child.step = key;
        child.spelling = Arrays.copyOfRange(json.bytes(), start, json.position());
        return child;
    }
}
