package io.dataxosgi.kit.format.column;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One entry of a reader's {@code column}: a field found by its index or by its name in the header, or a constant.
 *
 * @param typed whether the job names its type
 * @param name empty if it has none
 */
public record DeclaredColumn(
        Kind kind,
        boolean typed,
        String name,
        Optional<Integer> index,
        Optional<String> value,
        Optional<String> format,
        Optional<NumberStyle> numbers,
        int size,
        int scale,
        boolean json) {
    private static final String ALL = "*";

    /** Empty if every field is to be read as text. */
    public static List<DeclaredColumn> all(Config config) {
        List<DeclaredColumn> columns =
                config.get(ColumnKeys.COLUMN).stream().map(DeclaredColumn::of).toList();
        return columns.size() == 1 && columns.get(0).isStar() ? List.of() : columns;
    }

    /** Each field as it is. */
    public static List<DeclaredColumn> every(int count) {
        Optional<String> none = Optional.empty();
        return IntStream.range(0, count)
                .mapToObj(index -> new DeclaredColumn(
                        Kind.TEXT, false, "", Optional.of(index), none, none, Optional.empty(), 0, 0, false))
                .toList();
    }

    /** Each of these fields as it is. */
    public static List<DeclaredColumn> named(List<String> names) {
        Optional<String> none = Optional.empty();
        return names.stream()
                .map(name -> new DeclaredColumn(
                        Kind.TEXT, false, name, Optional.empty(), none, none, Optional.empty(), 0, 0, false))
                .toList();
    }

    public static DeclaredColumn of(Config entry) {
        Kind kind = switch (entry.get(ColumnKeys.TYPE)) {
            case "long" -> Kind.LONG;
            case "double" -> Kind.DECIMAL;
            case "real" -> Kind.DOUBLE;
            case "boolean" -> Kind.BOOLEAN;
            case "localDate" -> Kind.DATE;
            case "date" -> Kind.DATE_TIME;
            case "instant" -> Kind.INSTANT;
            case "bytes" -> Kind.BYTES;
            default -> Kind.TEXT;
        };
        return new DeclaredColumn(
                kind,
                entry.has(ColumnKeys.TYPE),
                entry.find(ColumnKeys.NAME).orElse(""),
                entry.find(ColumnKeys.INDEX),
                entry.find(ColumnKeys.VALUE),
                Settings.filled(entry, ColumnKeys.FORMAT)
                        .filter(pattern -> kind == Kind.DATE_TIME || kind == Kind.DATE || kind == Kind.INSTANT),
                NumberStyle.ofColumn(entry),
                entry.get(ColumnKeys.SIZE),
                entry.get(ColumnKeys.SCALE),
                entry.get(ColumnKeys.TYPE).equals("json"));
    }

    /** A pattern tells whether the values are dates, or have a time of day, or an offset too. */
    public Schema.Column described() {
        if (format.isEmpty()) {
            return kind == Kind.TEXT || kind == Kind.DECIMAL
                    ? new Schema.Column(name, kind, size, scale, true, json ? "json" : "")
                    : new Schema.Column(name, kind);
        }
        String letters = format.get().replaceAll("'[^']*'", "");
        if (letters.matches("[^HhKkmsSaXZz]*")) {
            return new Schema.Column(name, Kind.DATE);
        }
        return letters.matches("[^XZz]*")
                ? new Schema.Column(name, Kind.DATE_TIME, 0, -1, true, DateForms.LOCAL)
                : new Schema.Column(name, Kind.INSTANT);
    }

    public static void validate(Config config, Validation validation) {
        List<Config> entries = config.get(ColumnKeys.COLUMN);
        for (Config entry : entries) {
            DeclaredColumn column = of(entry);
            NumberStyle.validate(entry, ColumnKeys.OWN_DECIMAL, validation);
            if (column.index.isPresent() && column.value.isPresent()) {
                validation.error(entry.place(), "a column has either an index or a value, not both");
            } else if (column.isByName() && column.name.isBlank()) {
                validation.error(entry.place(), "give the column an index, a name or a value");
            } else if (column.isStar() && entries.size() > 1) {
                validation.error(entry.place(), "\"*\" stands for all fields, so it must be the only entry");
            }
            if (column.kind != Kind.BYTES
                    && (column.format.isEmpty() || Settings.checkDatePattern(entry, ColumnKeys.FORMAT, validation))
                    && !column.value.equals(config.find(TextReaderKeys.NULL_FORMAT))) {
                column.value.ifPresent(constant -> column.checkConstant(constant, entry, validation));
            }
        }
    }

    private void checkConstant(String constant, Config entry, Validation validation) {
        try {
            format.ifPresentOrElse(
                    pattern -> validation.datePattern(pattern).parse(constant),
                    () -> validation.tryParsing(kind, constant));
        } catch (DataException e) {
            validation.error(
                    entry.place(ColumnKeys.VALUE),
                    "the constant is not a " + entry.get(ColumnKeys.TYPE) + ": " + e.detail());
        }
    }

    /** Whether a value of the file is what the column asks for, so that going through its text could only lose. */
    public boolean takes(Kind found) {
        return !typed
                || switch (kind) {
                    case DECIMAL -> found == Kind.DECIMAL || found == Kind.DOUBLE || found == Kind.FLOAT;
                    case DATE_TIME ->
                        found == Kind.DATE_TIME || found == Kind.INSTANT || found == Kind.DATE || found == Kind.TIME;
                    default -> found == kind;
                };
    }

    public boolean isConstant() {
        return value.isPresent();
    }

    public boolean isByName() {
        return index.isEmpty() && value.isEmpty();
    }

    public boolean isStar() {
        return isByName() && name.equals(ALL);
    }
}
