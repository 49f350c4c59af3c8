package io.dataxosgi.benchmark;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The arguments of the benchmark, each as {@code name=value}. */
record Options(Map<String, String> values) {
    private static final List<String> NAMES = List.of(
            "home", "data", "rows", "rounds", "only", "earlier", "datax", "java8", "addax", "debezium", "chart");

    static Options of(String[] arguments) {
        Map<String, String> values = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || !NAMES.contains(parts[0])) {
                throw new IllegalArgumentException(argument + " is not NAME=VALUE with a name among " + NAMES);
            }
            values.put(parts[0], parts[1]);
        }
        return new Options(values);
    }

    Optional<Path> path(String name) {
        return Optional.ofNullable(values.get(name)).map(Path::of).map(Path::toAbsolutePath);
    }

    long rows() {
        return Long.parseLong(values.getOrDefault("rows", "2000000"));
    }

    int rounds() {
        return Integer.parseInt(values.getOrDefault("rounds", "3"));
    }

    boolean wants(String job) {
        return Pattern.compile(values.getOrDefault("only", "")).matcher(job).find();
    }
}
