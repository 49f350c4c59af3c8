package io.dataxosgi.spi.row;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** A row that a transformer may change. */
@ProviderType
public interface EditableRow extends Row {
    /** Sets a cell to a value that {@link RowSender#add} takes. Setting past the end pads with nulls. */
    void set(int column, @Nullable Object value);

    /** Drops cells from the end, or pads with nulls. */
    void resize(int width);
}
