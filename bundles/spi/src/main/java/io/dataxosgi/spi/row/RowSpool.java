package io.dataxosgi.spi.row;

import java.io.Closeable;
import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Keeps any number of rows by group. What outgrows a small part of the heap goes to a temporary file. */
@ProviderType
public interface RowSpool extends Closeable {
    /** Takes the rows of a group, a batch at a time. */
    @ConsumerType
    interface Sink {
        void write(RowBatch rows) throws IOException;
    }

    /** Keeps a copy of a row that the engine gave. Groups are numbered from 0, with no large gaps. */
    void add(int group, Row row) throws IOException;

    /** Gives the rows of a group in their order, and forgets them. */
    void drain(int group, Sink sink) throws IOException;
}
