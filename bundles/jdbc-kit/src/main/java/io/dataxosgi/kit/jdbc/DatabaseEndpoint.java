package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Adds what the options of {@code migrate} say to the parameters that reach a database. */
record DatabaseEndpoint(Endpoint endpoint) {
    Map<String, Object> forReader(Map<String, Object> parameters) {
        endpoint.option("mirror")
                .ifPresentOrElse(
                        how -> parameters.put(MigrationParameters.MIRROR.name(), how),
                        () -> parameters.put(MigrationParameters.MIGRATE.name(), true));
        for (Parameter<?> key : List.of(MigrationParameters.INCLUDE, MigrationParameters.EXCLUDE)) {
            endpoint.option(key.name())
                    .ifPresent(patterns ->
                            parameters.put(key.name(), patterns.lines().toList()));
        }
        return parameters;
    }

    Map<String, Object> forWriter(Map<String, Object> parameters) {
        parameters.put(WriterParameters.COLUMN.name(), List.of("*"));
        parameters.put(MigrationParameters.MIGRATE.name(), true);
        if (endpoint.option("verify").isEmpty()) {
            parameters.put(
                    MigrationParameters.IF_EXISTS.name(),
                    endpoint.existing().name().toLowerCase(Locale.ROOT));
        }
        addPairs("rename", MigrationParameters.RENAME, parameters);
        addPairs("rename-schema", MigrationParameters.RENAME_SCHEMA, parameters);
        addPairs("type", MigrationParameters.TYPES, parameters);
        endpoint.option("allow-omissions")
                .ifPresent(given -> parameters.put(MigrationParameters.ALLOW_OMISSIONS.name(), true));
        return parameters;
    }

    private void addPairs(String option, Parameter<?> key, Map<String, Object> parameters) {
        endpoint.option(option).ifPresent(lines -> {
            Map<String, Object> pairs = new LinkedHashMap<>();
            for (String line : lines.lines().toList()) {
                String[] parts = line.split("=", 2);
                if (parts.length < 2 || pairs.put(parts[0].strip(), parts[1].strip()) != null) {
                    throw new JobException("--" + option + " takes OLD=NEW, with each OLD once; correct " + line);
                }
            }
            parameters.put(key.name(), pairs);
        });
    }
}
