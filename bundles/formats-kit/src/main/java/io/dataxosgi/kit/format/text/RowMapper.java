package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.format.column.Advice;
import io.dataxosgi.kit.format.column.ColumnConverter;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.util.Optional;

/** Turns the fields of one file's records into the cells that {@code column} asks for. */
final class RowMapper {
    private final ColumnConverter[] columns;

    /** The field of each column; -1 for a constant. */
    private final int[] fieldOf;

    private final int width;
    private final boolean emptyIsNull;

    /** With no columns, every field is read as text. */
    RowMapper(RowLayout layout, Header header, Context context) {
        Optional<String> nullFormat = layout.syntax().nullFormat();
        columns = ColumnConverter.of(layout.columns(), layout.numbers(), nullFormat, context);
        fieldOf = new int[columns.length];
        int last = columns.length == 0 ? 0 : -1;
        for (int index = 0; index < columns.length; index++) {
            DeclaredColumn column = layout.columns().get(index);
            fieldOf[index] = column.isByName()
                    ? header.indexOf(column.name(), layout.mayLackColumns())
                    : column.index().orElse(-1);
            last = Math.max(last, fieldOf[index]);
        }
        if (layout.mayLackColumns() && last < 0 && layout.usesNames()) {
            // A file with none of the columns is more likely to lack its header.
            layout.columns().stream()
                    .filter(DeclaredColumn::isByName)
                    .forEach(column -> header.indexOf(column.name(), false));
        }
        width = last + 1;
        emptyIsNull = nullFormat.equals(Optional.of(""));
    }

    /** The number of fields that a record needs. */
    int width() {
        return width;
    }

    /** Shows the values of a record's {@code date} columns. */
    void showDates(Fields fields, DateForms forms) {
        for (int column = 0; column < columns.length; column++) {
            int field = fieldOf[column];
            if (columns[column].kind() == Kind.DATE_TIME && field >= 0 && field < fields.size()) {
                forms.see(column, fields.get(field));
            }
        }
    }

    /** Adds the cells of one row, or throws {@link DataException}. */
    void map(Fields fields, RowSender out) {
        if (fields.size() < width) {
            throw Advice.add(
                    new DataException("too few fields", "found " + fields.size() + ", but column needs " + width),
                    Advice.onDelimiter(fields, ""));
        }
        if (columns.length == 0) {
            mapAll(fields, out);
        }
        for (int column = 0; column < columns.length; column++) {
            ColumnConverter converter = columns[column];
            int field = fieldOf[column];
            try {
                if (field < 0) {
                    converter.addConstant(out);
                } else if (isNull(converter.kind(), field, fields)) {
                    out.addNull();
                } else {
                    converter.addValue(fields.bytes(), fields.start(field), fields.length(field), out);
                }
            } catch (DataException e) {
                throw Advice.add(
                        e.inColumn(column),
                        field < 0 ? Optional.empty() : Advice.onValue(converter.kind(), fields.get(field)));
            }
        }
    }

    static void mapAll(Fields fields, RowSender out) {
        for (int field = 0; field < fields.size(); field++) {
            if (fields.isNull(field)) {
                out.addNull();
            } else {
                out.addText(fields.bytes(), fields.start(field), fields.length(field));
            }
        }
    }

    /** Only a text can be empty, so for another type quotes make no difference. */
    private boolean isNull(Kind kind, int field, Fields fields) {
        return fields.isNull(field)
                || (emptyIsNull && fields.length(field) == 0 && kind != Kind.TEXT && kind != Kind.BYTES);
    }
}
