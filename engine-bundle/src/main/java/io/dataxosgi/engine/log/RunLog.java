package io.dataxosgi.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.engine.store.PrivateFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.text.MessageFormat;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One run's log. Everything goes, masked, to the run's file and to the host's log. Warnings and what the engine
 * {@linkplain #tell tells} also go to the user.
 */
public class RunLog implements System.Logger, AutoCloseable {
    private record LogFile(Path path, PrintWriter out) {}

    private static final Logger HOST = LoggerFactory.getLogger("io.dataxosgi.job");
    private static final int MOST_DISTINCT_WARNINGS = 1000;

    private final String runId;
    private final JobListener listener;
    private final Secrets secrets = new Secrets();
    private final Map<String, Long> warnings = new LinkedHashMap<>();
    private volatile @Nullable LogFile file;

    public RunLog(String runId, JobListener listener) {
        this.runId = runId;
        this.listener = listener;
    }

    /** Starts the run's file. It shows dirty rows, so it is private. A job is worth running without one. */
    public void openFile(Path path) {
        try {
            file = new LogFile(path, new PrintWriter(PrivateFiles.create(path), true, UTF_8));
        } catch (IOException e) {
            warn("cannot write the log file " + path + " (" + e + "); set DATAX_STATE to a writable folder");
        }
    }

    public Optional<Path> file() {
        return Optional.ofNullable(file).map(LogFile::path);
    }

    public Secrets secrets() {
        return secrets;
    }

    /** Logs a line and shows it to the user. */
    public void tell(Level level, String message) {
        String masked = secrets.mask(message);
        record(level, masked);
        try {
            listener.log(level, masked);
        } catch (RuntimeException e) {
            log(Level.DEBUG, "the job's listener failed", e);
        }
    }

    /** Shows a warning the first time, and counts its repeats. */
    public void warn(String message) {
        warn(message, 1);
    }

    public final void warn(String message, long times) {
        boolean first;
        synchronized (warnings) {
            boolean fits = warnings.size() < MOST_DISTINCT_WARNINGS || warnings.containsKey(message);
            first = warnings.merge(fits ? message : "further warnings", times, Long::sum) == times;
        }
        if (first) {
            tell(Level.WARNING, message);
        }
    }

    public Map<String, Long> warnings() {
        Map<String, Long> masked = new LinkedHashMap<>();
        synchronized (warnings) {
            warnings.forEach((message, count) -> masked.merge(secrets.mask(message), count, Long::sum));
        }
        return Collections.unmodifiableMap(masked);
    }

    /** Passes a plugin's output to the user. */
    public void print(String text) {
        listener.output(text);
    }

    @Override
    public String getName() {
        return runId;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level.compareTo(Level.DEBUG) >= 0;
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
        if (!isLoggable(level)) {
            return;
        }
        StringWriter text = new StringWriter().append(message);
        if (thrown != null) {
            thrown.printStackTrace(new PrintWriter(text.append('\n')));
        }
        record(level, secrets.mask(text.toString().stripTrailing()));
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... parameters) {
        boolean plain = parameters == null || parameters.length == 0;
        log(level, bundle, plain ? format : new MessageFormat(format, Locale.ROOT).format(parameters), (Throwable)
                null);
    }

    /** Where every line ends up. */
    protected void record(Level level, String masked) {
        LogFile target = file;
        if (target != null) {
            String thread = Thread.currentThread().getName();
            target.out()
                    .println(
                            Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + level + " [" + thread + "] " + masked);
        }
        switch (level) {
            case ERROR -> HOST.error("{}: {}", runId, masked);
            case WARNING -> HOST.warn("{}: {}", runId, masked);
            case INFO -> HOST.info("{}: {}", runId, masked);
            default -> HOST.debug("{}: {}", runId, masked);
        }
    }

    @Override
    public void close() {
        LogFile target = file;
        if (target != null) {
            target.out().close();
        }
    }
}
