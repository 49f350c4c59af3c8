package io.dataxosgi.api.job;

import io.dataxosgi.api.communication.Communication;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Follows one run for whoever started it. Calls come from the run's threads, several at once. Secrets are masked. */
@ConsumerType
public interface JobListener {
    /**
     * A line for the user, at {@code INFO} or {@code WARNING}. What failed the job is not among them: it is in {@link
     * JobReport#errors}.
     */
    default void log(Level level, String message) {}

    /**
     * Rows are about to move.
     *
     * @param reportInterval the least time that the job asks for between two progress lines
     */
    default void transferStarted(Duration reportInterval) {}

    /** The job's totals, a few times a second while rows move, and once with the final state. */
    default void progress(Communication totals) {}

    /** Text that a plugin prints, such as streamwriter's rows, with its own line ends. Throwing fails the task. */
    default void output(String text) {}

    /**
     * The rows of a preview, as text.
     *
     * @param columns their names; empty if the reader does not know them, or a transformer may have changed them
     */
    default void preview(List<String> columns, List<List<@Nullable String>> rows) {}

    /** The run has ended. Nobody else is told before this returns. */
    default void ended(JobReport report) {}
}
