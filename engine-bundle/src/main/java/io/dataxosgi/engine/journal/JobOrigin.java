package io.dataxosgi.engine.journal;

import java.time.Duration;

/**
 * How a run came by its job. It tells a load with other values, such as another day's, from one whose job was edited.
 * The texts are digests, made without secrets.
 *
 * @param file empty if the job is not in a file or at a URL
 * @param text before its variables were filled in
 * @param millis when the run began, since the epoch
 */
public record JobOrigin(String file, String text, String variables, long millis) {
    private static final Duration NEXT_NIGHT = Duration.ofHours(12);

    /**
     * Of two jobs that differ, whether they are meant to load other rows. Dates may come from the clock, or from a
     * scheduler that writes a file for each run; but so may the time stamp or the correction of a retry.
     *
     * @param otherRows whether their readers choose other rows
     */
    public boolean isApartFrom(JobOrigin earlier, boolean otherRows) {
        return !isEditOf(earlier)
                && (!variables.equals(earlier.variables)
                        || otherRows
                        || millis - earlier.millis > NEXT_NIGHT.toMillis());
    }

    /** Whether the same command ran another text. */
    public boolean isEditOf(JobOrigin earlier) {
        return !file.isEmpty()
                && file.equals(earlier.file)
                && variables.equals(earlier.variables)
                && !text.equals(earlier.text);
    }
}
