package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.List;

/** Puts whole rows in the form that a target takes. It belongs to one task. */
public final class RowEncoder {
    private final CellEncoder[] encoders;
    private final List<Integer> leftOut;
    private final Trailer trailer;
    private int rowWidth = -1;

    /** Puts the values of a table's columns after those that take a row's cells. */
    @FunctionalInterface
    public interface Trailer {
        void put(Row row, CellSink out);

        /** Whether it will put a value that its own column cannot take, which then gets null. */
        default boolean takes(Row row, int column, DataException fault) {
            return false;
        }
    }

    /**
     * Encodes the cells of the given columns.
     *
     * @param leftOut where a wider row has cells for generated columns
     */
    public RowEncoder(List<CellEncoder> encoders, List<Integer> leftOut, Trailer trailer) {
        this.encoders = encoders.toArray(CellEncoder[]::new);
        this.leftOut = leftOut;
        this.trailer = trailer;
    }

    /** Where the last row had its value for a column. */
    int cell(int column) {
        return rowWidth >= 0 && column < encoders.length ? encoders[column].cell() : column;
    }

    /** Throws {@link DataException} if a cell has no form in its column. */
    public void encode(Row row, CellSink out) {
        if (row.width() != rowWidth) {
            findCells(row.width());
        }
        for (int i = 0; i < encoders.length; i++) {
            try {
                encoders[i].encode(row, out);
            } catch (DataException e) {
                DataException fault = e.inColumn(cell(i));
                if (!trailer.takes(row, i, fault)) {
                    throw fault;
                }
                out.putNull();
            }
        }
        encodeTrailer(row, out);
    }

    /** The columns that take a row's cells; any others come after them. */
    public int width() {
        return encoders.length;
    }

    /** Puts only the values of the columns after the row's cells. */
    public void encodeTrailer(Row row, CellSink out) {
        trailer.put(row, out);
    }

    private void findCells(int width) {
        rowWidth = width;
        int cell = 0;
        for (CellEncoder encoder : encoders) {
            while (width > encoders.length && leftOut.contains(cell)) {
                cell++;
            }
            encoder.take(cell++);
        }
    }
}
