package io.dataxosgi.kit.jdbc.types;

import java.nio.charset.Charset;
import java.util.Optional;

/**
 * How a task reads.
 *
 * @param bulk whether the database's bulk export may be used
 * @param encoding the charset that the raw bytes of character columns are in, whatever the database says
 * @param sameProduct whether the rows go to the same kind of database, which may take values that no other does
 */
public record ReadOptions(int fetchSize, boolean bulk, Optional<Charset> encoding, boolean sameProduct) {
    /** For a writer that reads what it or its like has stored. */
    public static final ReadOptions EXACT = new ReadOptions(1000, true, Optional.empty(), true);
}
