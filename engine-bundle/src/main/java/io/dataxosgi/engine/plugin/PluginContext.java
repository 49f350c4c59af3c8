package io.dataxosgi.engine.plugin;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** What every context of a plugin has. */
public class PluginContext implements Context {
    private final Environment environment;
    private final Roundings roundings;
    private volatile Cancellation cancellation;

    public PluginContext(Environment environment, Cancellation cancellation) {
        this.environment = environment;
        this.cancellation = cancellation;
        this.roundings = new Roundings(environment.rounding(), this::countRounded);
    }

    /** Only what a task rounds is counted. */
    protected void countRounded() {}

    /** Whether the columns at one index are those of several tables, although this is a task. */
    protected boolean hasManyTables() {
        return false;
    }

    public final Roundings roundings() {
        return roundings;
    }

    /** A converter for one thread, whose cuts count for this context. */
    public final Converter newConverter() {
        return new Converter(environment.conversions(), roundings);
    }

    /** From now on no new action is cancelled, so that the plugin can commit or clean up. */
    public final void shield() {
        cancelWith(new Cancellation());
    }

    public final void cancelWith(Cancellation other) {
        cancellation = other;
    }

    @Override
    public final String runId() {
        return environment.runId();
    }

    @Override
    public Guarantee guarantee() {
        return environment.guarantee();
    }

    @Override
    public final RunLog logger() {
        return environment.log();
    }

    @Override
    public final void warn(String message) {
        environment.log().warn(message);
    }

    @Override
    public final Optional<ZoneId> namedZone() {
        return environment.conversions().namedZone();
    }

    @Override
    public final ZoneId zone() {
        return zone("the job has to relate instants to dates or times without a zone");
    }

    @Override
    public final ZoneId zone(String need) {
        return environment.conversions().zone(need);
    }

    @Override
    public final void checkZone(Schema.Column source, Kind target, String name) {
        environment.conversions().checkZone(source, target, name);
    }

    @Override
    public final Instant instantOf(LocalDateTime local) {
        return environment.conversions().instantOf(local);
    }

    @Override
    public final Rounding rounding(int index, String name) {
        return hasManyTables() ? roundings.apart(index, name) : roundings.of(index, name, this instanceof TaskContext);
    }

    @Override
    public final DatePattern datePattern(String pattern) {
        return environment.conversions().datePattern(pattern);
    }

    @Override
    public final Path resolve(String path) {
        try {
            Path resolved = withoutDots(environment.workingDirectory().resolve(path));
            environment.diskUse().accept(resolved);
            return resolved;
        } catch (InvalidPathException e) {
            throw new JobException("\"" + path + "\" is not a valid path: " + e.getReason(), e);
        }
    }

    @Override
    public final Path stateFile(String name) {
        return environment.pluginState().resolve(name);
    }

    /** Normalizing would also remove "..", which means something else after a symbolic link. */
    private static Path withoutDots(Path path) {
        Path plain = requireNonNull(path.getRoot());
        for (Path name : path) {
            plain = name.toString().equals(".") ? plain : plain.resolve(name);
        }
        return plain;
    }

    @Override
    public final List<JdbcDriver> jdbcDrivers() {
        return environment.services().jdbcDrivers();
    }

    @Override
    public final <T extends Plugin> T plugin(Class<T> type, String name, String place) {
        return environment.services().plugin(type, name, place);
    }

    @Override
    public final Registration onCancel(AutoCloseable action) {
        return cancellation.onCancel(action, environment.log());
    }
}
