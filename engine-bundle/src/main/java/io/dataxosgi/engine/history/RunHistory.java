package io.dataxosgi.engine.history;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.spi.JobException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers for the runs of every process that shares the state folder. A run is put into the archive before it leaves
 * its process's folder, so looking at the process folders first never misses it.
 */
public final class RunHistory {
    private static final Logger LOG = LoggerFactory.getLogger(RunHistory.class);

    private final Path root;
    private final IdempotencyKeys keys;
    private final RunArchive archive;
    private final LiveRuns live;
    private final AtomicLong endings = new AtomicLong();

    /**
     * Opens nothing yet.
     *
     * @param logFiles gives the log of a run, which is removed with it
     * @param cancel takes the id and the reason when another process cancels a run of this one
     */
    public RunHistory(Path root, Function<String, Path> logFiles, BiConsumer<String, String> cancel) {
        this.root = root;
        this.keys = new IdempotencyKeys(root.resolve("keys"));
        this.archive = new RunArchive(root, logFiles, keys);
        this.live = new LiveRuns(root.resolve("live"), cancel);
    }

    /** Finds the run that answers for the request's key, so that nothing is to be started. */
    public Optional<RunStatus> earlierRun(JobRequest request) {
        Optional<IdempotencyKeys.Use> use = request.key().flatMap(key -> access(() -> keys.find(key, request)));
        // A job that failed may have been mended since, so it need not be the same.
        Optional<RunStatus> earlier =
                use.flatMap(found -> find(found.id())).filter(run -> !(request.retries() && leftWorkUndone(run)));
        if (earlier.isPresent() && !use.orElseThrow().sameJob()) {
            throw new RefusedException(
                    RefusedException.Reason.KEY_REUSED,
                    List.of("the idempotency key was used for run "
                            + earlier.get().id()
                            + ", which had another job or other variables; give each submission a key of its own"));
        }
        return earlier;
    }

    private static boolean leftWorkUndone(RunStatus run) {
        return run.state().isFinal() && (run.state() != RunState.SUCCEEDED || run.dryRun());
    }

    /** Takes a step during which no other process looks the request's key up to begin a run with it. */
    public <T> T holdingKey(JobRequest request, Supplier<T> step) {
        return request.key().isEmpty()
                ? step.get()
                : access(() -> {
                    try (Closeable lock = keys.lock()) {
                        return step.get();
                    }
                });
    }

    /** Throws only if the request has a key that cannot be stored. */
    public void begin(RunTracker tracker, JobRequest request) {
        request.key().ifPresent(key -> tracker.keyed(access(() -> keys.remember(key, request, tracker.id()))));
        live.add(tracker);
    }

    /**
     * Never throws: the job's outcome stands. A long history is pruned only now and then, as that lists it all.
     *
     * @param recorded runs once the end is stored, and before anyone who waits for it learns of it
     */
    public void end(RunTracker tracker, JobReport report, int keep, Runnable recorded) {
        try {
            archive.add(tracker.ended(report));
            if (endings.getAndIncrement() % Math.max(1, keep / 100) == 0) {
                livingProcesses();
                archive.prune(keep, tracker.id());
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("{}: cannot update the history in {}: {}", tracker.id(), root, e.toString());
        } finally {
            recorded.run();
            live.remove(tracker.id());
        }
    }

    public boolean hasSucceeded(String id) {
        return find(id).filter(run -> run.state() == RunState.SUCCEEDED).isPresent();
    }

    public Optional<RunStatus> find(String id) {
        RunTracker tracker = live.trackers().get(id);
        if (tracker != null) {
            return Optional.of(tracker.snapshot());
        }
        return RunIds.isId(id) ? access(() -> findStored(id)).map(RunStatus.class::cast) : Optional.empty();
    }

    private Optional<RunRecord> findStored(String id) throws IOException {
        for (Path process : livingProcesses()) {
            Optional<RunRecord> run = RecordFiles.read(RecordFiles.file(process, id));
            if (run.isPresent()) {
                return run;
            }
        }
        return archive.find(id);
    }

    /** Newest first. */
    public List<RunStatus> list(Set<RunState> states, Optional<String> before, int limit) {
        NavigableMap<String, Access<Optional<RunRecord>>> index = new TreeMap<>(Comparator.reverseOrder());
        live.trackers().forEach((id, tracker) -> {
            if (states.contains(tracker.state())) {
                index.put(id, () -> Optional.of(tracker.snapshot()));
            }
        });
        return access(() -> {
            for (Path process : livingProcesses()) {
                RecordFiles.ids(process).forEach(id -> index.put(id, () -> findStored(id)));
            }
            archive.index(states)
                    .forEach((id, folder) -> index.put(id, () -> RecordFiles.read(RecordFiles.file(folder, id))));
            return before.map(id -> index.tailMap(id, false)).orElse(index).values().stream()
                    .flatMap(entry -> readable(entry).stream())
                    .filter(run -> states.contains(run.state()))
                    .limit(limit)
                    .map(RunStatus.class::cast)
                    .toList();
        });
    }

    /** One bad file must not hide the other runs. Asking for it by its id tells what is wrong. */
    private static Optional<RunRecord> readable(Access<Optional<RunRecord>> entry) {
        try {
            return entry.call();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Asks the process that has the run, if another one does. */
    public void requestCancel(String id, String reason) {
        access(() -> {
            for (Path process : livingProcesses()) {
                if (RecordFiles.ids(process).contains(id)) {
                    ProcessFolder.requestCancel(process, id, reason);
                }
            }
            return id;
        });
    }

    /** The folders of the other processes. The runs of one that has died are put into the archive on the way. */
    private synchronized List<Path> livingProcesses() throws IOException {
        List<Path> living = new ArrayList<>();
        for (Path folder : live.otherProcesses()) {
            Optional<ProcessFolder> abandoned = ProcessFolder.abandoned(folder);
            if (abandoned.isPresent()) {
                clear(abandoned.get());
            } else {
                living.add(folder);
            }
        }
        return living;
    }

    private void clear(ProcessFolder processFolder) throws IOException {
        try {
            for (String id : RecordFiles.ids(processFolder.folder())) {
                Optional<RunRecord> run = RecordFiles.read(RecordFiles.file(processFolder.folder(), id));
                if (run.isPresent() && archive.find(id).isEmpty()) {
                    archive.add(run.get().abandoned());
                }
            }
            processFolder.close();
        } catch (RecordFiles.NewerFormatException e) {
            LOG.debug("{} is left to the release that wrote it", processFolder.folder(), e);
        } finally {
            processFolder.release();
        }
    }

    private interface Access<T> {
        T call() throws IOException;
    }

    private <T> T access(Access<T> access) {
        try {
            return access.call();
        } catch (RecordFiles.NewerFormatException e) {
            throw new JobException(String.valueOf(e.getMessage()), e);
        } catch (IOException e) {
            throw new JobException(
                    "cannot use the history in " + root + " (" + e + "); check DATAX_STATE, its rights and its disk",
                    e);
        }
    }
}
