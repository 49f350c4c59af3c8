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
        boolean dryRun) {}
