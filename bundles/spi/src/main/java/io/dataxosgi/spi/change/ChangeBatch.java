package io.dataxosgi.spi.change;

import io.dataxosgi.spi.row.RowBatch;
import org.osgi.annotation.versioning.ProviderType;

/** Rows of a stream, with what each means. */
@ProviderType
public interface ChangeBatch {
    RowBatch rows();

    Change change(int row);

    /** As {@link ChangeSender#committedAt}. */
    long committedAt(int row);
}
