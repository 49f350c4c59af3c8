package io.dataxosgi.spi.config;

import io.dataxosgi.spi.JobException;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An object of the job file, read through declared parameters. A JSON null counts as absent. The engine has checked
 * every declared parameter before a plugin sees it. Immutable.
 */
@ProviderType
public interface Config {
    /**
     * The value, or else the default.
     *
     * @throws JobException if there is neither
     */
    <T> T get(Parameter<T> parameter);

    /** The value, or else the default, if there is one. */
    <T> Optional<T> find(Parameter<T> parameter);

    /** Whether the job file itself gives a value. */
    boolean has(Parameter<?> parameter);

    /** The object as written: unmodifiable maps and lists of {@code String}, {@code Number} and {@code Boolean}. */
    Map<String, Object> values();

    /** A copy with some keys set, in the form of {@link #values}. The engine does not check those beforehand. */
    Config with(Map<String, Object> changes);

    /** Where this object stands, such as {@code job.json:12: reader.parameter.column[2]}. */
    String place();

    /** Where a parameter stands, or would stand. */
    String place(Parameter<?> parameter);

    /** A failure to throw, with the parameter's place before the message. */
    default JobException error(Parameter<?> parameter, String message) {
        return new JobException(place(parameter) + ": " + message);
    }

    /** The same, with a cause for the log file. */
    default JobException error(Parameter<?> parameter, String message, Throwable cause) {
        return new JobException(place(parameter) + ": " + message, cause);
    }
}
