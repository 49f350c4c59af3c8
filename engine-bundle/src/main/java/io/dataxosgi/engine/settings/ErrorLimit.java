package io.dataxosgi.engine.settings;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How many dirty rows a job bears. With neither limit it bears none, but reads on, so that one run shows them all.
 *
 * @param mended the dirty rows that replays have made up for, which do not count
 */
public record ErrorLimit(Optional<Long> records, Optional<Double> fraction, long mended) {
    public static final ErrorLimit UNLIMITED = new ErrorLimit(Optional.of(Long.MAX_VALUE), Optional.empty(), 0);

    public static final ErrorLimit NONE = new ErrorLimit(Optional.of(0L), Optional.empty(), 0);

    private static final Parameter<Long> RECORD =
            Parameter.longInteger("record", "The most dirty rows. It outranks percentage.", 0, Long.MAX_VALUE);
    private static final Parameter<Double> PERCENTAGE =
            Parameter.real("percentage", "The largest share of dirty rows; 0.02 is 2 %.", 0, 1);
    static final Parameter<Config> DECLARATION = Parameter.object(
            "errorLimit",
            "The dirty rows that the job accepts. Without it, a single one fails the job.",
            RECORD,
            PERCENTAGE);

    /** What the user can do about dirty rows, by what the failed run leaves in the target. */
    public enum Advice {
        REPEAT(" and run the job again", "mend the source and run the job again"),
        RESTART(" and run the job again", "mend the source and run the job with --restart"),
        CONTINUE(
                " and run the job again",
                "mend a copy of the file of rejected rows, run `datax replay JOB COPY`, and then the job again."
                        + " Either way the job only finishes this load: it reads no source, and writes no row twice"),
        REPLAY_AGAIN(
                " and replay the file again",
                "mend or remove those rows, and replay the file again; this replay wrote none"),
        STREAM_GOES_ON(
                " for later runs",
                "mend a copy of the file of rejected rows, and run `datax replay JOB COPY`. The next run goes on after these rows"),
        REPLAY_ONLY(
                " for later runs",
                "mend a copy of the file of rejected rows, and run `datax replay JOB COPY`. The other rows are in the"
                        + " target, and under \"guarantee\": \"none\" another run writes them again");

        private final String afterAccepting;
        private final String mending;

        Advice(String afterAccepting, String mending) {
            this.afterAccepting = afterAccepting;
            this.mending = mending;
        }
    }

    /** Reads the {@code errorLimit} member of {@code job.setting}. */
    public static ErrorLimit in(ObjectConfig setting) {
        Config limit = setting.section(DECLARATION);
        return new ErrorLimit(limit.find(RECORD), limit.find(PERCENTAGE), 0);
    }

    public ErrorLimit forgiving(long rows) {
        return new ErrorLimit(records, fraction, rows);
    }

    /** The most dirty rows that do not stop a job in mid-transfer. */
    public long mostRecords() {
        return records.map(most -> most + Math.min(mended, Long.MAX_VALUE - most))
                .orElse(Long.MAX_VALUE);
    }

    /** Why a job must stop now, if it must. */
    public Optional<String> breachSoFar(Communication totals) {
        return totals.recordsDirty() > mostRecords()
                ? Optional.of(dirtyShare(totals) + ", more than job.setting.errorLimit.record (" + records.orElseThrow()
                        + ") allows; mend the data or raise the limit")
                : Optional.empty();
    }

    /** Why a job whose tasks all succeeded fails, if it does. Dirty rows that it bears go to {@code warnings}. */
    public Optional<String> breachAtEnd(Communication totals, Advice advice, Consumer<String> warnings) {
        long dirty = totals.recordsDirty() - mended;
        if (dirty <= 0) {
            return Optional.empty();
        }
        if (totals.recordsDirty() > mostRecords()) {
            return breachSoFar(totals)
                    .map(breach -> breach + (advice == Advice.REPEAT ? "" : ". To mend it, " + advice.mending));
        }
        if (dirty == totals.recordsRead()) {
            return Optional.of("every row was dirty (" + dirty + " read); check that the job's columns fit the data");
        }
        if (records.isEmpty() && fraction.isEmpty()) {
            return Optional.of(dirtyShare(totals) + ", and the job has no errorLimit. To accept that, add"
                    + " \"errorLimit\": {\"record\": " + dirty + "} to job.setting" + advice.afterAccepting + ". Or "
                    + advice.mending);
        }
        if (fraction.isPresent() && (double) dirty / totals.recordsRead() > fraction.get()) {
            String excess = dirtyShare(totals) + ", more than job.setting.errorLimit.percentage (" + fraction.get()
                    + ") allows";
            if (records.isEmpty()) {
                return Optional.of(excess + ". To accept that, raise the limit" + advice.afterAccepting + ". Or "
                        + advice.mending);
            }
            warnings.accept(excess + ", but errorLimit.record outranks it");
        }
        warnings.accept(dirtyShare(totals) + " and NOT written");
        return Optional.empty();
    }

    private String dirtyShare(Communication totals) {
        long dirty = totals.recordsDirty() - mended;
        return dirty + " of " + totals.recordsRead() + " rows read " + (dirty == 1 ? "was" : "were") + " dirty"
                + (mended == 0 ? "" : " (beside " + mended + " that replays have loaded)");
    }
}
