package io.dataxosgi.engine.job;

import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.Speed;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import java.util.List;
import java.util.Optional;

/**
 * A job whose file has passed every check.
 *
 * @param channels the most tasks that may run at once
 */
record Job(
        Environment environment,
        Bound<Reader> reader,
        List<Bound<Transformer>> transformers,
        Bound<Writer> writer,
        Speed speed,
        int channels,
        ErrorLimit errorLimit,
        CoreSettings core,
        boolean dryRun) {

    /** The reader still sees the real writer's name and parameters, on which its rows may depend. */
    Job previewedBy(Writer standIn) {
        return new Job(
                environment,
                reader,
                transformers,
                new Bound<>(writer.name(), standIn, writer.config()),
                new Speed(1, 0, 0),
                1,
                new ErrorLimit(Optional.empty(), Optional.empty()),
                core,
                dryRun);
    }
}
