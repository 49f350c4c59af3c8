package io.dataxosgi.spi.row;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A row that a transformer may change. */
@ProviderType
public interface EditableRow extends Row {
    /** Sets a cell to a value that {@link RowSender#add} takes. Setting past the end pads with nulls. */
    void set(int column, @Nullable Object value);

    /** The same for text that the caller knows to be valid UTF-8. It is copied. */
    void setText(int column, byte[] utf8, int offset, int length);

    /** Drops cells from the end, or pads with nulls. */
    void resize(int width);

    /** Leaves just some cells, in the given order. One may be given several times. */
    void keep(int[] columns);
}
