package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.column.Advice;
import io.dataxosgi.kit.format.column.DateForms;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.column.FieldParser;
import io.dataxosgi.kit.format.column.NumberStyle;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the fields of one file's records into the cells that {@code column} asks for. */
final class RowMapper {
    private final Cell[] cells;
    private final int width;
    private final boolean emptyIsNull;

    /**
     * One column of the row.
     *
     * @param field -1 for a constant
     * @param constant null for a constant that is null, and for a field
     */
    @SuppressWarnings("ArrayRecordComponent") // Cells are never compared.
    private record Cell(int field, byte @Nullable [] constant, FieldParser parser) {}

    /** With no columns, every field is read as text. */
    RowMapper(
            List<DeclaredColumn> columns,
            Header header,
            CsvSyntax syntax,
            Optional<NumberStyle> style,
            Context context) {
        cells = new Cell[columns.size()];
        int last = cells.length == 0 ? 0 : -1;
        for (int index = 0; index < cells.length; index++) {
            DeclaredColumn column = columns.get(index);
            int field = column.isByName()
                    ? header.indexOf(column.name())
                    : column.index().orElse(-1);
            boolean constant = column.value().isPresent() && !column.value().equals(syntax.nullFormat());
            cells[index] = new Cell(
                    field,
                    constant ? column.value().get().getBytes(UTF_8) : null,
                    FieldParser.of(column, style, context));
            last = Math.max(last, field);
        }
        width = last + 1;
        emptyIsNull = syntax.nullFormat().equals(Optional.of(""));
    }

    /** The number of fields that a record needs. */
    int width() {
        return width;
    }

    /** Shows the values of a record's {@code date} columns. */
    void showDates(Fields fields, DateForms forms) {
        for (int column = 0; column < cells.length; column++) {
            int field = cells[column].field;
            if (cells[column].parser.kind() == Kind.DATE_TIME && field >= 0 && field < fields.size()) {
                forms.see(column, fields.get(field));
            }
        }
    }

    /** Adds the cells of one row, or throws {@link DataException}. */
    void map(Fields fields, RowSender out) {
        if (fields.size() < width) {
            throw Advice.add(
                    new DataException("too few fields", "found " + fields.size() + ", but column needs " + width),
                    Advice.onDelimiter(fields));
        }
        if (cells.length == 0) {
            mapAll(fields, out);
        }
        for (int column = 0; column < cells.length; column++) {
            Cell cell = cells[column];
            try {
                if (cell.field >= 0 && !isNull(cell, fields)) {
                    cell.parser.add(fields.bytes(), fields.start(cell.field), fields.length(cell.field), out);
                } else if (cell.constant != null) {
                    cell.parser.add(cell.constant, 0, cell.constant.length, out);
                } else {
                    out.addNull();
                }
            } catch (DataException e) {
                throw Advice.add(
                        e.inColumn(column),
                        cell.field < 0 ? Optional.empty() : Advice.onValue(cell.parser.kind(), fields.get(cell.field)));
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
    private boolean isNull(Cell cell, Fields fields) {
        return fields.isNull(cell.field)
                || (emptyIsNull
                        && fields.length(cell.field) == 0
                        && cell.parser.kind() != Kind.TEXT
                        && cell.parser.kind() != Kind.BYTES);
    }
}
