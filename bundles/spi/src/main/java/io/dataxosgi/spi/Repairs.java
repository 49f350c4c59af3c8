package io.dataxosgi.spi;

import io.dataxosgi.spi.row.RowSpool;
import java.io.IOException;
import org.osgi.annotation.versioning.ProviderType;

/** The rows by which a target differs from its source, as {@link ReadBack#convert} and {@link ReadBack#read} sent them. */
@ProviderType
public interface Repairs {
    /** What a row needs. That to delete is the target's, and the others are the source's. */
    enum Change {
        INSERT,
        UPDATE,
        DELETE
    }

    long count(String table, Change change);

    /** Gives the rows once. */
    void drain(String table, Change change, RowSpool.Sink sink) throws IOException;
}
