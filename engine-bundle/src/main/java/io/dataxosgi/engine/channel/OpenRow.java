package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Boxing;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The row that a reader has filled and not yet sent, as transformers see it. */
public final class OpenRow extends RowView implements EditableRow {
    private final Cell replacement = new Cell();
    private final PackedRows original = new PackedRows();

    public OpenRow(Converter converter) {
        super(converter);
    }

    @Override
    public void set(int column, @Nullable Object value) {
        Objects.checkIndex(column, Integer.MAX_VALUE);
        try {
            Boxing.unbox(value, replacement);
        } catch (DataException e) {
            throw e.inColumn(column);
        }
        replace(column);
    }

    @Override
    public void setText(int column, byte[] utf8, int offset, int length) {
        replacement.set(Kind.TEXT, utf8, offset, length);
        replace(Objects.checkIndex(column, Integer.MAX_VALUE));
    }

    private void replace(int column) {
        resize(Math.max(width(), column + 1));
        rows().set(column, replacement);
    }

    @Override
    public void resize(int width) {
        rows().resize(Objects.checkIndex(width, Integer.MAX_VALUE));
        measure();
    }

    @Override
    public void keep(int[] columns) {
        rows().keep(columns);
        measure();
    }

    /** Remembers the row as the reader made it. */
    public void save() {
        rows().saveOpenRow(original);
    }

    public void restore() {
        rows().restoreOpenRow(original);
        measure();
    }
}
