package io.dataxosgi.spi;

import io.dataxosgi.spi.row.DatePattern;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** What the engine offers a plugin during one job. Safe for use from any thread. */
@ProviderType
public interface Context {
    /** Identifies the run. It has only ASCII letters, digits and hyphens. */
    String runId();

    /** What the job asks for. Under any but {@code NONE}, no other run of the job is under way. */
    Guarantee guarantee();

    /** The run's log. The values of secret parameters are masked in it. */
    System.Logger logger();

    /** Warns the user. Repeats are counted and not shown again, so keep row values out of the text. */
    void warn(String message);

    /** The zone that relates instants to values without one. Never use the JVM's. */
    ZoneId zone();

    /**
     * Compiles a date pattern of a job file, in the job's zone and locale.
     *
     * @throws IllegalArgumentException if the pattern is malformed
     */
    DatePattern datePattern(String pattern);

    /**
     * Makes a path of the job file absolute. A server's own working folder is not the user's. This is also how the
     * engine learns that a job needs this machine's disk, and so must not be spread over a cluster.
     */
    Path resolve(String path);

    /** The operator's plain JDBC drivers. They stay the same, and usable, from the first call until the job ends. */
    List<JdbcDriver> jdbcDrivers();

    /**
     * Registers how to free a blocked call, such as by aborting its connection: an interrupt does not end a socket
     * read. On cancellation the action runs on another thread; if that has happened already, it runs at once.
     */
    Registration onCancel(AutoCloseable action);

    /** Closing it withdraws a cancel action. */
    @ProviderType
    interface Registration extends AutoCloseable {
        @Override
        void close();
    }
}
