package io.dataxosgi.engine.plugin;

import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.engine.value.RoundingPolicy;
import io.dataxosgi.spi.Guarantee;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What all the contexts of one run share.
 *
 * @param guarantee as the job states it; a load has its own
 * @param diskUse is told each path that a plugin resolves
 */
public record Environment(
        String runId,
        Guarantee guarantee,
        Path workingDirectory,
        Path pluginState,
        Consumer<Path> diskUse,
        RunLog log,
        Conversions conversions,
        RoundingPolicy rounding,
        JobServices services) {
    /** A converter for one thread outside the tasks, which counts nothing. */
    public Converter newConverter() {
        return new Converter(conversions, new Roundings(rounding, () -> {}));
    }
}
