package io.dataxosgi.api.job;

/**
 * What to do with the watermarks of an incremental job.
 *
 * @param table the one to act on; empty for all
 * @param value for {@code SET}
 */
public record WatermarkEdit(Action action, String table, String value) {
    /** The choices. */
    public enum Action {
        SHOW,
        SET,
        RESET
    }
}
