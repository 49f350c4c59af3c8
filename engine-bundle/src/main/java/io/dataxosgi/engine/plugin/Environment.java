package io.dataxosgi.engine.plugin;

import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.engine.value.Converter;
import java.nio.file.Path;

/** What all the contexts of one run share. */
public record Environment(String runId, Path workingDirectory, RunLog log, Conversions conversions) {
    /** A converter for one thread. */
    public Converter newConverter() {
        return new Converter(conversions, log::warn);
    }
}
