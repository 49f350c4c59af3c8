package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.config.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks into the {@code connection} of the job's other plugin, which need not be of this kit. */
public final class Entries {
    private Entries() {}

    /** What all entries give for a key, be it a value or a list. */
    public static List<String> of(Map<String, Object> parameters, Parameter<?> key) {
        List<String> all = new ArrayList<>();
        for (Object entry : items(parameters.get(JdbcReader.CONNECTION.name()))) {
            if (entry instanceof Map<?, ?> map) {
                items(map.get(key.name())).forEach(item -> all.add(item.toString()));
            }
        }
        return all;
    }

    private static List<?> items(@Nullable Object given) {
        return given == null ? List.of() : given instanceof List<?> several ? several : List.of(given);
    }
}
