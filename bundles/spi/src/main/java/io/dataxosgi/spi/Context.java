package io.dataxosgi.spi;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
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

    /** The zone that the job or the site names, if any. None is assumed, so never use the JVM's. */
    Optional<ZoneId> namedZone();

    /**
     * The zone that relates instants to values without one. Ask only when a conversion needs it.
     *
     * @throws JobException if none is named; it names the key
     */
    ZoneId zone();

    /**
     * The same, with a message that says what needs the zone.
     *
     * @param need a whole clause: {@code column "at" holds instants, but orders.at has no zone}
     */
    ZoneId zone(String need);

    /**
     * Fails as {@link #zone} does if a column surely cannot be converted to a kind without a zone. A writer calls it for
     * each column before anything is written. A {@code DATE_TIME} with no {@link Schema.Column#type} passes: it is
     * parsed from text, which may have an offset.
     *
     * @param name names the target's column in the message
     */
    void checkZone(Schema.Column source, Kind target, String name);

    /**
     * The instant that a date and time is in the job's {@link #zone}.
     *
     * @throws DataException if the zone's clocks skip that time or repeat it
     */
    Instant instantOf(LocalDateTime local);

    /**
     * What the job says about changing the values of a column. A writer that learns its columns from the target asks
     * for each in its job too, not only in its tasks: so the engine knows the names that the job may list.
     *
     * @param index the column's place in the row, from 0
     * @param name its name in the target, without quotes; may be empty
     */
    Rounding rounding(int index, String name);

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

    /**
     * A file of this machine in which a plugin keeps what all jobs share, such as the keys of servers. It outlives
     * upgrades. Neither the file nor its folder need exist yet.
     *
     * @param name a plain name that is the plugin's own
     */
    default Path stateFile(String name) {
        throw new UnsupportedOperationException("this context keeps no state");
    }

    /** The operator's plain JDBC drivers. They stay the same, and usable, from the first call until the job ends. */
    List<JdbcDriver> jdbcDrivers();

    /**
     * Another plugin, which stays the same until the job ends. In a job, ask for it in {@link Plugin#uses} first.
     *
     * @param place where the job names it, from {@code Config.place}
     * @throws JobException if the host has none of that kind and name; it lists those that there are
     */
    <T extends Plugin> T plugin(Class<T> type, String name, String place);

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
