package io.dataxosgi.engine.settings;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.Optional;
import java.util.function.Consumer;

/** How many dirty rows a job bears. */
public record ErrorLimit(Optional<Long> records, Optional<Double> fraction) {
    private static final Parameter<Long> RECORD =
            Parameter.longInteger("record", "The most dirty rows. It outranks percentage.", 0, Long.MAX_VALUE);
    private static final Parameter<Double> PERCENTAGE =
            Parameter.real("percentage", "The largest share of dirty rows; 0.02 is 2 %.", 0, 1);
    static final Parameter<Config> DECLARATION =
            Parameter.object("errorLimit", "When dirty rows fail the job.", RECORD, PERCENTAGE);

    /** Reads the {@code errorLimit} member of {@code job.setting}. */
    public static ErrorLimit in(ObjectConfig setting) {
        Config limit = setting.section(DECLARATION);
        return new ErrorLimit(limit.find(RECORD), limit.find(PERCENTAGE));
    }

    /** The most dirty rows that do not stop a job in mid-transfer. */
    public long mostRecords() {
        return records.orElse(Long.MAX_VALUE);
    }

    /** Why a job must stop now, if it must. */
    public Optional<String> breachSoFar(Communication totals) {
        return totals.recordsDirty() > mostRecords()
                ? Optional.of(dirtyShare(totals) + ", more than job.setting.errorLimit.record (" + mostRecords()
                        + ") allows; mend the data or raise the limit")
                : Optional.empty();
    }

    /** Why a job whose tasks all succeeded fails, if it does. Dirty rows that it bears go to {@code warnings}. */
    public Optional<String> breachAtEnd(Communication totals, Consumer<String> warnings) {
        long dirty = totals.recordsDirty();
        if (dirty == 0 || dirty > mostRecords()) {
            return breachSoFar(totals);
        }
        if (dirty == totals.recordsRead()) {
            return Optional.of("every row was dirty (" + dirty + " read); check that the job's columns fit the data");
        }
        if (fraction.isPresent() && (double) dirty / totals.recordsRead() > fraction.get()) {
            String excess = dirtyShare(totals) + ", more than job.setting.errorLimit.percentage (" + fraction.get()
                    + ") allows";
            if (records.isEmpty()) {
                return Optional.of(excess + "; mend the data or raise the limit");
            }
            warnings.accept(excess + ", but errorLimit.record outranks it");
        }
        boolean limited = records.isPresent() || fraction.isPresent();
        warnings.accept(dirtyShare(totals) + " and NOT written"
                + (limited ? "" : "; set job.setting.errorLimit to make such a job fail"));
        return Optional.empty();
    }

    private static String dirtyShare(Communication totals) {
        long dirty = totals.recordsDirty();
        return dirty + " of " + totals.recordsRead() + " rows read " + (dirty == 1 ? "was" : "were") + " dirty";
    }
}
