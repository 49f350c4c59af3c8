package io.dataxosgi.spi.config;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one key of a job file, and the typed handle by which a {@link Config} reads it. Validation,
 * masking and help all derive from it. Immutable.
 *
 * @param <T> the Java type of the value
 */
public final class Parameter<T> {
    private enum Role {
        SETTING,
        SECRET,
        LOCATION,
        SELECTION,
        CHANGEABLE
    }

    private enum Mark {
        REQUIRED,
        MAY_BE_EMPTY,
        HARMLESS,
        USUAL
    }

    private final String name;
    private final String description;
    private final ValueType type;
    private final @Nullable T defaultValue;
    private final List<String> aliases;
    private final Role role;
    private final Set<Mark> marks;

    private Parameter(
            String name,
            String description,
            ValueType type,
            @Nullable T defaultValue,
            List<String> aliases,
            Role role,
            Set<Mark> marks) {
        this.name = name;
        this.description = description;
        this.type = type;
        this.defaultValue = defaultValue;
        this.aliases = aliases;
        this.role = role;
        this.marks = marks;
    }

    private static <T> Parameter<T> of(String name, String description, ValueType type) {
        return new Parameter<>(name, description, type, null, List.of(), Role.SETTING, Set.of());
    }

    public static Parameter<String> text(String name, String description) {
        return of(name, description, new ValueType.Text());
    }

    public static Parameter<String> choice(String name, String description, String... words) {
        return of(name, description, new ValueType.Choice(List.of(words)));
    }

    public static Parameter<Integer> integer(String name, String description, int min, int max) {
        return of(name, description, new ValueType.Int(min, max));
    }

    public static Parameter<Long> longInteger(String name, String description, long min, long max) {
        return of(name, description, new ValueType.LongInt(min, max));
    }

    public static Parameter<Double> real(String name, String description, double min, double max) {
        return of(name, description, new ValueType.Real(min, max));
    }

    public static Parameter<Boolean> flag(String name, String description) {
        return of(name, description, new ValueType.Flag());
    }

    /** A value of any shape, whose keys are not checked. */
    public static Parameter<Object> json(String name, String description) {
        return of(name, description, new ValueType.Json());
    }

    public static Parameter<Config> object(String name, String description, Parameter<?>... members) {
        return of(name, description, new ValueType.Struct(List.of(members), null));
    }

    /** An object for which a bare string or number may stand, as the value of its first member. */
    public static Parameter<Config> objectOrScalar(String name, String description, Parameter<?>... members) {
        return of(name, description, new ValueType.Struct(List.of(members), members[0]));
    }

    /** Some parameters, each followed by its members, by a path such as {@code connection[].table}. */
    public static Map<String, Parameter<?>> byPath(List<Parameter<?>> declared) {
        Map<String, Parameter<?>> all = new LinkedHashMap<>();
        for (Parameter<?> parameter : declared) {
            all.put(parameter.name, parameter);
            String prefix = parameter.name + brackets(parameter.type) + ".";
            byPath(parameter.type.members()).forEach((path, member) -> all.put(prefix + path, member));
        }
        return all;
    }

    private static String brackets(ValueType type) {
        return type instanceof ValueType.ListOf list ? "[]" + brackets(list.element()) : "";
    }

    /** A list of this parameter's values. It has no default until {@link #orElse} gives it one. */
    public Parameter<List<T>> list() {
        return new Parameter<>(name, description, new ValueType.ListOf(type), null, aliases, role, marks);
    }

    /** A copy that must be given, and not as an empty string or list. */
    public Parameter<T> required() {
        return new Parameter<>(name, description, type, null, aliases, role, marks(Mark.REQUIRED, true));
    }

    /** A copy that the job must give, if only as an empty text or list. */
    public Parameter<T> requiredButMayBeEmpty() {
        return new Parameter<>(
                name, description, type, null, aliases, role, required().marks(Mark.MAY_BE_EMPTY, true));
    }

    /** A copy with a default. */
    public Parameter<T> orElse(T value) {
        return new Parameter<>(name, description, type, value, aliases, role, marks(Mark.REQUIRED, false));
    }

    /** A copy that may also be written under other names. */
    public Parameter<T> alias(String... names) {
        return new Parameter<>(name, description, type, defaultValue, List.of(names), role, marks);
    }

    /** A copy whose value is masked in every log, report and message. */
    public Parameter<T> secret() {
        return new Parameter<>(name, description, type, defaultValue, aliases, Role.SECRET, marks);
    }

    /**
     * A copy that says where the rows are, as a URL, a table or a path does. Such parameters identify a job that has no
     * name; of a plugin that declares none, all do.
     */
    public Parameter<T> location() {
        return new Parameter<>(name, description, type, defaultValue, aliases, Role.LOCATION, marks);
    }

    /** A copy that chooses among the rows of a location, as a condition does. Other values of it make another load. */
    public Parameter<T> selection() {
        return new Parameter<>(name, description, type, defaultValue, aliases, Role.SELECTION, marks);
    }

    /** Has no say in which rows go where, so that an unfinished load continues after it was changed. */
    public Parameter<T> changeable() {
        return new Parameter<>(name, description, type, defaultValue, aliases, Role.CHANGEABLE, marks);
    }

    /**
     * A copy that only sets the pace, labels something or opens a connection: without it no row changes, or the job
     * fails by itself. Misspelling or misplacing it is then a warning, and not an error.
     */
    public Parameter<T> harmless() {
        return new Parameter<>(name, description, type, defaultValue, aliases, role, marks(Mark.HARMLESS, true));
    }

    /** A copy that most jobs set, so that a template shows it although it is optional. */
    public Parameter<T> usual() {
        return new Parameter<>(name, description, type, defaultValue, aliases, role, marks(Mark.USUAL, true));
    }

    private Set<Mark> marks(Mark changed, boolean set) {
        Set<Mark> copy = new HashSet<>(marks);
        if (set) {
            copy.add(changed);
        } else {
            copy.remove(changed);
        }
        return copy;
    }

    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public ValueType type() {
        return type;
    }

    public Optional<T> defaultValue() {
        return Optional.ofNullable(defaultValue);
    }

    public List<String> aliases() {
        return aliases;
    }

    public boolean isRequired() {
        return marks.contains(Mark.REQUIRED);
    }

    /** Whether an empty text or list will do. */
    public boolean mayBeEmpty() {
        return !isRequired() || marks.contains(Mark.MAY_BE_EMPTY);
    }

    public boolean isSecret() {
        return role == Role.SECRET;
    }

    public boolean isLocation() {
        return role == Role.LOCATION;
    }

    public boolean isSelection() {
        return role == Role.SELECTION;
    }

    public boolean isChangeable() {
        return role == Role.CHANGEABLE;
    }

    /** As declared. DataX's own keys of that sort, such as {@code batchSize}, need no declaration. */
    public boolean isHarmless() {
        return marks.contains(Mark.HARMLESS) || DataxKeys.isHarmless(name);
    }

    /** As declared. DataX's own keys of that sort, such as {@code where}, need no declaration. */
    public boolean isUsual() {
        return marks.contains(Mark.USUAL) || DataxKeys.isUsual(name, type);
    }
}
