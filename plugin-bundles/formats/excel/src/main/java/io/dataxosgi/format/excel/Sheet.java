package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Moves through the rows that a sheet has stored. The values last until the next move. */
abstract class Sheet {
    static final int MOST_ROWS = 1 << 20;
    static final int MOST_COLUMNS = 1 << 14;

    private static final TypedValue EMPTY = new TypedValue();

    private final List<TypedValue> cells = new ArrayList<>();
    private int width;
    private long number;

    /** Returns false after the last row. */
    abstract boolean next() throws IOException;

    /** How much of the sheet is read, from 0 to 1. */
    abstract double progress();

    /** The row's number, from 1. */
    final long number() {
        return number;
    }

    /** The columns up to the row's last value. */
    final int width() {
        while (width > 0 && cells.get(width - 1).kind == Kind.NULL) {
            width--;
        }
        return width;
    }

    final TypedValue cell(int column) {
        return column < width ? cells.get(column) : EMPTY;
    }

    final void startRow(long rowNumber) {
        number = rowNumber;
        width = 0;
    }

    /** An empty cell of the current row, to be filled. */
    final TypedValue put(int column) throws IOException {
        if (column < 0 || column >= MOST_COLUMNS) {
            throw new IOException("row " + number + " has a cell outside the sheet");
        }
        while (cells.size() <= column) {
            cells.add(new TypedValue());
        }
        for (; width < column; width++) {
            cells.get(width).setNull();
        }
        width = Math.max(width, column + 1);
        cells.get(column).setNull();
        return cells.get(column);
    }

    /** Fills a cell that shows an error, such as #N/A. */
    static void setError(String shown, TypedValue cell) {
        cell.setText(shown);
        cell.fault = new DataException(
                "error in a cell",
                "it shows " + shown
                        + "; mend the formula, or if that means NULL, set nullFormat (in copy, --null) to it");
    }

    /** The letters of a column. */
    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
