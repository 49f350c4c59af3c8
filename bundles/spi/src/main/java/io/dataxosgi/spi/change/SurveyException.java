package io.dataxosgi.spi.change;

import io.dataxosgi.spi.JobException;
import java.util.List;

/** Ends a source's reading, because its tables have changed. What is not committed is undone, and read after a new survey. */
public final class SurveyException extends JobException {
    private static final long serialVersionUID = 1L;

    private final String[] stale;

    /** Takes the tables whose changes no longer tell what has become of their rows. */
    public SurveyException(String reason, List<String> stale) {
        super(reason);
        this.stale = stale.toArray(String[]::new);
    }

    public List<String> stale() {
        return List.of(stale);
    }
}
