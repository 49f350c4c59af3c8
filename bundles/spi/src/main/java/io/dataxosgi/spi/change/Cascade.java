package io.dataxosgi.spi.change;

import java.util.List;

/** A foreign key by which the source changes rows without telling of them. */
public record Cascade(
        List<String> columns, String parent, List<String> parentColumns, Action onDelete, Action onUpdate) {
    /** What becomes of the rows that refer to one which is deleted, or gets another key. */
    public enum Action {
        NONE,
        CASCADE,
        SET_NULL
    }
}
