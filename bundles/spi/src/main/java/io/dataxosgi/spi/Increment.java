package io.dataxosgi.spi;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** A reader's part in a job that reads only what is new. Where {@link #start} is not called, all is read. */
@ConsumerType
public interface Increment {
    /**
     * Narrows the splits to come. It is called before anything is written, and not for a load that is resumed.
     *
     * @param marks by table or file; empty at first
     * @param repeatsAreAbsorbed whether the target keeps one copy of a row that it gets twice; if not, none may be read twice
     */
    void start(Map<String, Watermark> marks, boolean repeatsAreAbsorbed) throws Exception;

    /** The marks that move once the target has committed these splits, which an earlier run may have made. */
    Map<String, Watermark> reached(List<State> splits) throws Exception;

    /** The tables whose watermarks the user may set. */
    default List<String> tables() {
        return List.of();
    }

    /**
     * Checks a value that the user wants to set.
     *
     * @throws JobException if it cannot be one
     */
    default void check(String table, String value) throws Exception {}
}
