package io.dataxosgi.engine.task;

import com.google.gson.JsonArray;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.rejected.RejectedRowStore;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Keeps a load's dirty rows, shows some to the user, and remembers the first for the message of a job that they fail. */
public final class DirtyRows {
    private static final int MOST_ROW_CHARACTERS = 500;

    private final RunLog log;
    private final long mostShown;
    private final RejectedRowStore store;
    private final ErrorLimit limit;
    private final AtomicReference<@Nullable String> first = new AtomicReference<>();

    public DirtyRows(Job job, RejectedRowStore store, ErrorLimit limit) {
        this.log = job.log();
        this.mostShown = job.core().shownDirtyRows();
        this.store = store;
        this.limit = limit;
    }

    public RejectedRowStore store() {
        return store;
    }

    public ErrorLimit limit() {
        return limit;
    }

    /** The failure of a job that has too many, which names the first. */
    public JobException failure(String breach) {
        String fault = first.get();
        return new JobException(fault == null ? breach : breach + ". The first: " + fault);
    }

    public Optional<String> first() {
        return Optional.ofNullable(first.get());
    }

    /** Takes the {@link #first} of another node. */
    public void remember(String fault) {
        first.compareAndSet(null, fault);
    }

    /** Adds a row to a part that has had so many before, of which only the first are shown. */
    public void add(
            RejectedPart part, RejectedRow.Origin origin, DataException cause, RejectedRow.Values values, long before) {
        part.add(RejectedRow.of(store.content(), store.columns(origin.task()), origin, cause, values, log.secrets()));
        boolean shown = before < mostShown;
        if (shown || first.get() == null) {
            String fault = describe(origin.plugin(), origin.place().describe(origin.task()), cause);
            first.compareAndSet(null, fault);
            if (shown) {
                show(fault, values.texts());
            }
        }
    }

    private void show(String fault, List<? extends @Nullable String> values) {
        JsonArray row = new JsonArray();
        for (String value : values) {
            row.add(value == null ? null : shortened(value));
        }
        log.tell(
                Level.WARNING,
                "dirty row: " + fault + (values.isEmpty() ? "" : "; the row: " + shortened(row.toString())));
    }

    public static String describe(String plugin, String place, DataException cause) {
        String column = cause.column() < 0 ? "" : ", column[" + cause.column() + "]";
        // Data must not forge a log line or steer a terminal.
        return (place + column + ": " + cause.getMessage() + " (" + plugin + ")").replaceAll("\\p{Cntrl}", "\uFFFD");
    }

    private static String shortened(String text) {
        return text.length() > MOST_ROW_CHARACTERS ? text.substring(0, MOST_ROW_CHARACTERS) + "..." : text;
    }
}
