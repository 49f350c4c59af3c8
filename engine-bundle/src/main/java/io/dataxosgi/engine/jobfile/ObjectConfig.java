package io.dataxosgi.engine.jobfile;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One object of a job file, read through declared parameters. */
public final class ObjectConfig implements Config {
    private static final String FIRST_CONTENT = "job.content[0].";

    private final Map<?, ?> members;
    private final String path;
    private final JsonObject.Line line;

    /** Wraps an object. One that a plugin made has no line of its own, and takes the given one. */
    ObjectConfig(Map<?, ?> members, String path, JsonObject.Line line) {
        this.members = members;
        this.path = path;
        this.line = members instanceof JsonObject object ? object.start() : line;
    }

    /** Parameters that are from no file. Messages call them by the given name. */
    public static Config of(String name, Map<String, Object> members) {
        return new ObjectConfig(members, "", new JsonObject.Line(name, 1));
    }

    @Override
    public <T> T get(Parameter<T> parameter) {
        return find(parameter).orElseThrow(() -> missing(parameter));
    }

    @Override
    public <T> Optional<T> find(Parameter<T> parameter) {
        Object raw = raw(parameter);
        if (raw == null) {
            return parameter.defaultValue();
        }
        if (isReadAsJsonText(parameter)) {
            raw = Coercion.jsonText(raw);
        }
        String key = keyOf(parameter);
        // A parameter's factory method fixes both its ValueType and its T.
        @SuppressWarnings("unchecked")
        T value = (T) new Coercion(pathOf(key), lineOf(key), parameter.isSecret()).apply(raw, parameter.type());
        return Optional.of(value);
    }

    @Override
    public boolean has(Parameter<?> parameter) {
        return raw(parameter) != null;
    }

    @Override
    public Map<String, Object> values() {
        return Coercion.frozen(members);
    }

    @Override
    public Config with(Map<String, Object> changes) {
        JsonObject changed = new JsonObject(line);
        keys().forEach(key -> changed.put(key, lineOf(key), members.get(key)));
        changes.forEach((key, value) -> changed.put(key, lineOf(key), value));
        return new ObjectConfig(changed, path, line);
    }

    @Override
    public String place() {
        return place(line, path);
    }

    @Override
    public String place(Parameter<?> parameter) {
        return placeOf(keyOf(parameter));
    }

    /** A member object; an empty one in its place if it is absent. */
    public ObjectConfig section(Parameter<?> parameter) {
        String key = keyOf(parameter);
        Object raw = raw(parameter);
        return (ObjectConfig) new Coercion(pathOf(key), lineOf(key), false)
                .apply(raw == null ? Map.of() : raw, new ValueType.Struct(List.of(), null));
    }

    /** Takes a string of the file, which {@code owner} holds under {@code key} or in a list there. */
    interface TextVisitor {
        void visit(ObjectConfig owner, String key, String place, String text);
    }

    /** Visits every string at any depth. */
    void forEachText(TextVisitor visitor) {
        keys().forEach(key -> visit(key, pathOf(key), members.get(key), visitor));
    }

    private void visit(String key, String at, @Nullable Object value, TextVisitor visitor) {
        if (value instanceof String text) {
            visitor.visit(this, key, place(lineOf(key), at), text);
        } else if (value instanceof Map<?, ?> object) {
            new ObjectConfig(object, at, lineOf(key)).forEachText(visitor);
        } else if (value instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                visit(key, at + "[" + i + "]", list.get(i), visitor);
            }
        }
    }

    /** Returns false for an object that a plugin made, which may not be editable. */
    boolean remove(Parameter<?> parameter) {
        return members instanceof JsonObject object && object.remove(keyOf(parameter)) != null;
    }

    void replace(String key, String newKey, String value) {
        JsonObject object = (JsonObject) members;
        object.put(newKey, object.lineOf(key), value);
        object.remove(key);
    }

    /** DataX does this to any object or list. A list of strings is left out, as it is far more often a mistake. */
    boolean isReadAsJsonText(Parameter<?> parameter) {
        Object raw = raw(parameter);
        return parameter.type() instanceof ValueType.Text
                && (raw instanceof Map
                        || (raw instanceof List<?> list && !list.stream().allMatch(String.class::isInstance)));
    }

    String placeOf(String key) {
        return place(lineOf(key), pathOf(key));
    }

    JobException missing(Parameter<?> parameter) {
        return new JobException(place() + ": \"" + parameter.name() + "\" is missing; add it" + hint(parameter));
    }

    static String hint(Parameter<?> parameter) {
        return parameter.description().isEmpty() ? "" : ". " + parameter.description();
    }

    String path() {
        return path;
    }

    @Nullable
    Object valueOf(String key) {
        return members.get(key);
    }

    /** The job's file or the site's, whichever gave the key. */
    String fileOf(String key) {
        return lineOf(key).file();
    }

    /** The parameter's raw value, if that file gave one. */
    Optional<Object> givenIn(String file, Parameter<?> parameter) {
        return Optional.ofNullable(raw(parameter))
                .filter(value -> fileOf(keyOf(parameter)).equals(file));
    }

    /** Where the key was given before, with another value. */
    Optional<JsonObject.Line> overruled(String key) {
        return members instanceof JsonObject object ? object.overruled(key) : Optional.empty();
    }

    List<String> keys() {
        return members.keySet().stream().map(String::valueOf).toList();
    }

    /** This object's place, on the line of one of its keys. */
    String placeAt(String key) {
        return place(lineOf(key), path);
    }

    static String place(JsonObject.Line line, String path) {
        // Nearly every job has one content entry, so its long prefix says nothing.
        String shown = path.startsWith(FIRST_CONTENT) ? path.substring(FIRST_CONTENT.length()) : path;
        return shown.isEmpty() ? line.toString() : line + ": " + shown;
    }

    private @Nullable Object raw(Parameter<?> parameter) {
        Object raw = members.get(keyOf(parameter));
        return Coercion.isBlankNumber(raw, parameter.type()) ? null : raw;
    }

    private String keyOf(Parameter<?> parameter) {
        if (members.get(parameter.name()) == null) {
            for (String alias : parameter.aliases()) {
                if (members.get(alias) != null) {
                    return alias;
                }
            }
        }
        return parameter.name();
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private JsonObject.Line lineOf(String key) {
        return members instanceof JsonObject object ? object.lineOf(key) : line;
    }
}
