package io.dataxosgi.engine.job;

import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.engine.settings.JobSettings;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeReader;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * One entry of the content of a job file that has passed every check.
 *
 * @param content its index there
 */
public record Job(
        JobFile file,
        int content,
        Environment environment,
        BoundPlugin<Reader> reader,
        List<BoundPlugin<Transformer>> transformers,
        BoundPlugin<Writer> writer,
        JobSettings settings) {
    public RunLog log() {
        return environment.log();
    }

    public FaultSettings faults() {
        return settings.faults();
    }

    public CoreSettings core() {
        return settings.core();
    }

    public Optional<ZoneId> namedZone() {
        return environment.conversions().namedZone();
    }

    public boolean dryRun() {
        return settings.dryRun();
    }

    /** Whether it is a load or a stream. */
    public ChangeReader.Mode mode() {
        return modeOf(reader);
    }

    static ChangeReader.Mode modeOf(BoundPlugin<Reader> reader) {
        return reader.plugin() instanceof ChangeReader changes
                ? reader.call("validate", () -> changes.mode(reader.config()))
                : ChangeReader.Mode.LOAD;
    }

    /** Whether its writer can give a guarantee. */
    public boolean canGive(Guarantee guarantee) {
        return writer.spec().guarantees().contains(guarantee);
    }

    /** The same job with other plugins. */
    public Job between(BoundPlugin<Reader> from, List<BoundPlugin<Transformer>> through, BoundPlugin<Writer> to) {
        return new Job(file, content, environment, from, through, to, settings);
    }

    /** The same job with a stand-in for its writer. The reader still sees the real one, on which its rows may depend. */
    public Job writtenBy(Writer standIn) {
        return between(reader, transformers, writer.through(standIn));
    }

    public Job with(JobSettings other) {
        return new Job(file, content, environment, reader, transformers, writer, other);
    }

    /** The same job as an inspection runs it: with no guarantee, and no limit on dirty rows. */
    public Job inspected() {
        return with(settings.under(Guarantee.NONE, ErrorLimit.UNLIMITED));
    }
}
