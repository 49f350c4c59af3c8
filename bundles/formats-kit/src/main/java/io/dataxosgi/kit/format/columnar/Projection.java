package io.dataxosgi.kit.format.columnar;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.format.column.ColumnConverter;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the fields of one columnar file into the cells that {@code column} asks for. */
final class Projection {
    private static final int NO_FIELD = -1;

    private final List<Schema.Column> fields;
    private final DeclaredColumn[] columns;
    private final ColumnConverter[] converters;
    private final int[] fieldOf;
    private final @Nullable TypedValue[] values;
    private final Optional<ZoneId> zone;
    private final boolean nameless;
    private final boolean byName;

    /**
     * Throws {@link IllegalArgumentException} if the file lacks a column.
     *
     * @param byName whether names outrank indexes, and a name that the file lacks reads as null
     * @param ignored the indexes of fields that read as null
     */
    Projection(
            List<Schema.Column> fields,
            List<DeclaredColumn> columns,
            Optional<String> nullFormat,
            boolean byName,
            List<Integer> ignored,
            Context context) {
        this.fields = fields;
        this.nameless = isNameless(fields);

        this.byName = byName;
        this.columns = columns.toArray(DeclaredColumn[]::new);
        this.converters = ColumnConverter.of(columns, Optional.empty(), nullFormat, context);
        this.fieldOf = columns.stream()
                .mapToInt(this::find)
                .map(field -> ignored.contains(field) ? NO_FIELD : field)
                .toArray();
        this.values = new TypedValue[fields.size()];
        IntStream.of(fieldOf).filter(field -> field != NO_FIELD).forEach(field -> values[field] = new TypedValue());
        this.zone = context.namedZone();
    }

    /** Hive 1 left the names to its metastore. */
    static boolean isNameless(List<Schema.Column> fields) {
        return IntStream.range(0, fields.size())
                .allMatch(field -> fields.get(field).name().equals("_col" + field));
    }

    /** Where the file is to put each row. */
    @Nullable
    TypedValue[] values() {
        return values;
    }

    /** A column that is read as it is has the file's type, and unless the job names it, the file's name. */
    List<Schema.Column> described() {
        return IntStream.range(0, columns.length)
                .mapToObj(index -> {
                    DeclaredColumn column = columns[index];
                    if (fieldOf[index] == NO_FIELD) {
                        return column.typed() || column.isConstant()
                                ? column.described()
                                : new Schema.Column(column.name(), Kind.NULL);
                    }
                    Schema.Column field = fields.get(fieldOf[index]);
                    Schema.Column type = column.takes(field.kind()) ? field : column.described();
                    String name = column.name().isEmpty() ? field.name() : column.name();
                    return new Schema.Column(name, type.kind(), type.size(), type.scale(), true, type.type());
                })
                .toList();
    }

    /** What the file calls the fields that are chosen by their places, in lower case; none if it has no names. */
    List<String> namesByIndex() {
        return IntStream.range(0, columns.length)
                .filter(index -> !nameless && fieldOf[index] != NO_FIELD && goesByIndex(columns[index]))
                .mapToObj(index -> fields.get(fieldOf[index]).name().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** Sends or rejects the row that the values hold. */
    void send(RowSender out) {
        try {
            addCells(out);
        } catch (DataException e) {
            reject(e, out);
            return;
        }
        out.send();
    }

    /** Adds the cells of a row that was rejected. */
    void addTexts(List<@Nullable String> texts, RowSender out) {
        if (texts.size() != values.length) {
            throw new DataException(
                    "wrong number of values", "there are " + texts.size() + ", for " + values.length + " names");
        }
        for (int field = 0; field < values.length; field++) {
            TypedValue value = values[field];
            String text = texts.get(field);
            if (value != null && text != null) {
                value.setText(text);
            } else if (value != null) {
                value.setNull();
            }
        }
        addCells(out);
    }

    private void addCells(RowSender out) {
        int index = 0;
        try {
            for (; index < columns.length; index++) {
                if (fieldOf[index] == NO_FIELD) {
                    converters[index].addConstant(out);
                } else {
                    add(index, requireNonNull(values[fieldOf[index]]), out);
                }
            }
        } catch (DataException e) {
            throw e.inColumn(index);
        } catch (DateTimeException e) {
            throw new DataException("out of range", String.valueOf(e.getMessage())).inColumn(index);
        }
    }

    private void add(int column, TypedValue value, RowSender out) {
        value.checkFault();
        if (value.kind == Kind.NULL || (value.kind != Kind.TEXT && columns[column].takes(value.kind))) {
            value.addTo(out);
            return;
        }
        value.spell(zone);
        value.checkText();
        converters[column].addText(value.bytes, value.offset, value.length, out);
    }

    private void reject(DataException cause, RowSender out) {
        List<@Nullable String> original = new ArrayList<>();
        for (TypedValue value : values) {
            original.add(value == null ? null : value.text());
        }
        out.reject(cause, original);
    }

    private boolean goesByIndex(DeclaredColumn column) {
        return column.index().isPresent()
                && (!byName || nameless || column.name().isEmpty());
    }

    private int find(DeclaredColumn column) {
        if (column.isConstant()) {
            return NO_FIELD;
        }
        if (goesByIndex(column)) {
            int index = column.index().get();
            if (index >= fields.size() && byName && nameless) {
                return NO_FIELD;
            }
            if (index >= fields.size()) {
                throw new IllegalArgumentException("column asks for index " + index + ", but the file has "
                        + fields.size() + " columns, counted from 0");
            }
            return index;
        }
        List<String> names = fields.stream().map(Schema.Column::name).toList();
        int[] matches = IntStream.range(0, names.size())
                .filter(field -> names.contains(column.name())
                        ? names.get(field).equals(column.name())
                        : names.get(field).equalsIgnoreCase(column.name()))
                .toArray();
        if (matches.length > 1) {
            throw new IllegalArgumentException(
                    "the file has several columns called " + column.name() + "; choose one by its index");
        }
        if (matches.length == 0 && nameless) {
            throw new IllegalArgumentException("the file calls its columns _col0, _col1 and so on, as Hive does; give "
                    + column.name() + " an index");
        }
        if (matches.length == 0 && !byName) {
            throw new IllegalArgumentException(
                    "the file has no column " + column.name() + ", only " + String.join(", ", names)
                            + "; correct the name, give it a constant value, or to read it as null set supportAddMiddleColumn");
        }
        return matches.length == 0 ? NO_FIELD : matches[0];
    }
}
