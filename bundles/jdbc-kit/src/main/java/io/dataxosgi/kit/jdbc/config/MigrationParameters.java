package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys with which a reader and a writer move a whole database. */
public final class MigrationParameters {
    public static final Parameter<Boolean> MIGRATE = Parameter.flag(
                    "migrate",
                    "Whether to move the whole database, with its keys, indexes and other objects. Both sides need it.")
            .orElse(false)
            .location();
    public static final Parameter<String> MIRROR = Parameter.choice(
                    "mirror",
                    "Copies the whole database, and then sends its changes: once up to the start of each run, or following them until stopped.",
                    "once",
                    "follow")
            .changeable();
    public static final Parameter<List<String>> INCLUDE = Parameter.text(
                    "include",
                    "With migrate or mirror, the tables and other objects to take, such as orders, ord* or sales.*.")
            .list()
            .orElse(List.of("*"))
            .selection();
    public static final Parameter<List<String>> EXCLUDE = Database.statements(
                    "exclude", "With migrate or mirror, those to leave out, also indexes, constraints and triggers.")
            .changeable();
    public static final Parameter<String> IF_EXISTS = Parameter.choice(
                    "ifExists",
                    "With migrate, what to do if the target has such objects. replace drops them first, and append adds the rows to its tables.",
                    "refuse",
                    "replace",
                    "append")
            .orElse("refuse");
    public static final Parameter<Object> RENAME =
            Parameter.json("rename", "With migrate, the new name of a table by its old one.");
    public static final Parameter<Object> RENAME_SCHEMA = Parameter.json("renameSchema", "The same for schemas.");
    public static final Parameter<Object> TYPES =
            Parameter.json("types", "With migrate, the target's type by the source's, or by table.column.");
    public static final Parameter<Boolean> ALLOW_OMISSIONS = Parameter.flag(
                    "allowOmissions",
                    "With migrate, whether to go on without checks, defaults, triggers and the like that cannot be carried.")
            .orElse(false)
            .changeable();

    static final List<Parameter<?>> OF_READER = List.of(MIGRATE, INCLUDE, EXCLUDE);
    static final List<Parameter<?>> OF_WRITER =
            List.of(MIGRATE, IF_EXISTS, RENAME, RENAME_SCHEMA, TYPES, ALLOW_OMISSIONS);

    private MigrationParameters() {}

    /** Whether a reader or writer is for a whole database. */
    public static boolean isWhole(Config config) {
        return config.get(MIGRATE) || config.has(MIRROR);
    }

    /** The texts of {@link #RENAME} or its like. */
    public static Map<String, String> pairs(Config config, Parameter<Object> key) {
        Map<String, String> pairs = new LinkedHashMap<>();
        if (config.find(key).orElse(Map.of()) instanceof Map<?, ?> given) {
            given.forEach((name, value) -> pairs.put(name.toString(), String.valueOf(value)));
        }
        return pairs;
    }

    /**
     * Returns whether the job is a migration.
     *
     * @param foreign the keys that a migration has no use for
     */
    static boolean validate(
            Config config,
            List<Config> entries,
            List<Parameter<?>> own,
            List<Parameter<?>> foreign,
            Validation validation) {
        boolean migrates = isWhole(config);
        (migrates ? foreign : own)
                .stream()
                        .filter(key -> !key.equals(MIGRATE) && config.has(key))
                        .forEach(key -> validation.error(
                                config.place(key),
                                migrates
                                        ? "does not go with "
                                                + (config.has(MIRROR)
                                                        ? "mirror, whose tables include and exclude choose"
                                                        : "migrate")
                                                + "; leave it out"
                                        : "needs \"migrate\": true"));
        if (migrates && entries.size() > 1) {
            validation.error(
                    entries.get(1).place(),
                    "a migration has one database on each side; give this one a job of its own");
        }
        for (Parameter<Object> key : List.of(RENAME, RENAME_SCHEMA, TYPES)) {
            if (own.contains(key)
                    && !(config.find(key).orElse(Map.of()) instanceof Map<?, ?> given
                            && given.values().stream()
                                    .allMatch(value -> value instanceof String text && !text.isBlank()))) {
                validation.error(config.place(key), "must be an object with texts, such as {\"old\": \"new\"}");
            }
        }
        return migrates;
    }
}
