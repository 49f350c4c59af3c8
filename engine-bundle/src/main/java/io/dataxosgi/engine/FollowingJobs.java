package io.dataxosgi.engine;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.engine.store.Seal;
import io.dataxosgi.engine.store.StoredJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The jobs that a server has to start again when it starts. */
final class FollowingJobs {
    private static final Logger LOG = LoggerFactory.getLogger(FollowingJobs.class);
    private static final int FORMAT = 1;
    private static final Duration PLUGIN_WAIT = Duration.ofMinutes(2);
    private static final long LOOK_MILLIS = 500;

    /** A job may have passwords. */
    private record Kept(int format, Seal.Sealed job) {}

    private record Stored(
            int format, String location, String text, Map<String, String> variables, String workingDirectory) {
        JobRequest request() {
            return JobRequest.ofText(location, text)
                    .withVariables(variables)
                    .withWorkingDirectory(Path.of(workingDirectory))
                    .withMirror(new MirrorOrder(MirrorOrder.Action.FOLLOW, List.of()))
                    .withRetry();
        }
    }

    private final Path folder;
    private final Seal seal;

    /** Several installations may share a state folder. */
    FollowingJobs(Folders folders) {
        seal = new Seal(folders.home().resolve("etc").resolve("following.key"));
        folder = folders.state()
                .toAbsolutePath()
                .resolve("following")
                .resolve(Digests.sha256(folders.home().toAbsolutePath().toString())
                        .substring(0, 16));
    }

    /** Takes the job's text as it runs, since its file may be edited or gone by then. */
    void remember(String runId, JobRequest request, String text) {
        if (!Files.exists(fileOf(runId))) {
            Stored stored = new Stored(
                    FORMAT,
                    request.location(),
                    text,
                    request.variables(),
                    request.workingDirectory().toString());
            StoredJson.write(
                    fileOf(runId), new Kept(FORMAT, seal.close(StoredJson.encode(stored))), "the job that follows");
        }
    }

    void forget(String runId) {
        try {
            Files.deleteIfExists(fileOf(runId));
        } catch (IOException e) {
            LOG.warn(
                    "{}: the server will start this job again, as it cannot delete {}: {}",
                    runId,
                    fileOf(runId),
                    e.toString());
        }
    }

    private Path fileOf(String runId) {
        return folder.resolve(runId + ".json");
    }

    /**
     * Starts each, once its plugins are there or have had their time. One whose plugins stay away fails like any job.
     *
     * @param start gives the new run, which is not to end before its file is in place
     */
    void startAll(Predicate<JobRequest> isReady, BiConsumer<JobRequest, Consumer<String>> start) {
        long deadline = System.nanoTime() + PLUGIN_WAIT.toNanos();
        try {
            List<Path> waiting = new ArrayList<>(files());
            while (!waiting.isEmpty()) {
                boolean late = System.nanoTime() - deadline > 0;
                waiting.removeIf(file -> tryStart(file, request -> late || isReady.test(request), start));
                Thread.sleep(waiting.isEmpty() ? 0 : LOOK_MILLIS);
            }
        } catch (IOException e) {
            LOG.error("cannot start the jobs in {} again: {}", folder, e.toString());
        } catch (InterruptedException e) {
            LOG.debug("the server stops before its jobs have started", e);
        }
    }

    private List<Path> files() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        }
    }

    private boolean tryStart(Path file, Predicate<JobRequest> isReady, BiConsumer<JobRequest, Consumer<String>> start) {
        try {
            Optional<JobRequest> request = StoredJson.read(file, Kept.class, FORMAT)
                    .map(kept -> StoredJson.decode(seal.open(kept.job()), Stored.class, FORMAT, file)
                            .request());
            if (request.isPresent() && !isReady.test(request.get())) {
                return false;
            }
            request.ifPresent(job -> start.accept(job, runId -> rename(file, runId)));
        } catch (IOException | RuntimeException e) {
            LOG.error("cannot start the job in {} again: {}", file, e.toString());
        }
        return true;
    }

    private void rename(Path file, String runId) {
        try {
            Files.move(file, fileOf(runId), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw PrivateFiles.failure("the job that follows", file, e);
        }
    }
}
