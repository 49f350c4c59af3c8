package io.dataxosgi.api.job;

import io.dataxosgi.api.communication.Communicator;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job to run, and for whom. Immutable: a field is set only on a copy that nobody else has yet. */
public final class JobRequest {
    private final String location;
    private @Nullable String text;
    private Map<String, String> variables = Map.of();
    private Path workingDirectory = Path.of("").toAbsolutePath();
    private String mode = Communicator.STANDALONE;
    private JobListener listener = new JobListener() {};
    private @Nullable String key;
    private boolean retries;
    private boolean restart;
    private @Nullable Path replay;
    private @Nullable String defaultZone;
    private @Nullable MirrorOrder mirror;

    private JobRequest(String location) {
        this.location = location;
    }

    /** The job at a path, or at a {@code file:}, {@code http:} or {@code https:} URL. */
    public static JobRequest at(String location) {
        return new JobRequest(location);
    }

    /** The job in a text, which messages call by the given name. */
    public static JobRequest ofText(String name, String text) {
        return at(name).withText(text);
    }

    /** Gives the job's text, so that its location is only a name. */
    public JobRequest withText(String job) {
        return with(copy -> copy.text = job);
    }

    /** Gives the values of <code>${name}</code> in the job. */
    public JobRequest withVariables(Map<String, String> values) {
        return with(copy -> copy.variables = Map.copyOf(values));
    }

    /** Gives the folder from which relative paths start: the job's own, and those in it. */
    public JobRequest withWorkingDirectory(Path folder) {
        return with(copy -> copy.workingDirectory = folder.toAbsolutePath());
    }

    /** Gives the execution mode, {@code standalone} by default. {@code local} means the same. */
    public JobRequest withMode(String name) {
        return with(copy -> copy.mode = name);
    }

    public JobRequest withListener(JobListener observer) {
        return with(copy -> copy.listener = observer);
    }

    /** Makes it harmless to run or submit the job again while its run is in the history. */
    public JobRequest withKey(String idempotencyKey) {
        return with(copy -> copy.key = idempotencyKey);
    }

    /** Lets a key whose run did not succeed start another, as {@link JobService#run} always does. */
    public JobRequest withRetry() {
        return with(copy -> copy.retries = true);
    }

    private JobRequest with(Consumer<JobRequest> change) {
        JobRequest copy = new JobRequest(location);
        copy.text = text;
        copy.variables = variables;
        copy.workingDirectory = workingDirectory;
        copy.mode = mode;
        copy.listener = listener;
        copy.key = key;
        copy.retries = retries;
        copy.restart = restart;
        copy.replay = replay;
        copy.defaultZone = defaultZone;
        copy.mirror = mirror;
        change.accept(copy);
        return copy;
    }

    /** Discards an unfinished load of the job, which would otherwise be continued. */
    public JobRequest withRestart() {
        return with(copy -> copy.restart = true);
    }

    /** Loads a file of the job's rejected rows in place of its source, and only adds to the target. */
    public JobRequest withReplay(Path file) {
        return with(copy -> copy.replay = file);
    }

    /** Gives the value of {@code common.column.timeZone} for when neither the job nor the site has one. */
    public JobRequest withDefaultZone(String id) {
        return with(copy -> copy.defaultZone = id);
    }

    /** Says what to do with a job that takes a source's changes. Any other is then refused. */
    public JobRequest withMirror(MirrorOrder order) {
        return with(copy -> copy.mirror = order);
    }

    public Optional<MirrorOrder> mirror() {
        return Optional.ofNullable(mirror);
    }

    public Optional<String> defaultZone() {
        return Optional.ofNullable(defaultZone);
    }

    public Optional<Path> replay() {
        return Optional.ofNullable(replay);
    }

    public boolean retries() {
        return retries;
    }

    public boolean restart() {
        return restart;
    }

    public String location() {
        return location;
    }

    public Optional<String> text() {
        return Optional.ofNullable(text);
    }

    public Map<String, String> variables() {
        return variables;
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    public String mode() {
        return mode;
    }

    public JobListener listener() {
        return listener;
    }

    public Optional<String> key() {
        return Optional.ofNullable(key);
    }
}
