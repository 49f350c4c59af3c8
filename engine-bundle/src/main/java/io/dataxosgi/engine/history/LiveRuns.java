package io.dataxosgi.engine.history;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.plugin.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The unfinished runs of this process. While there are any, it keeps a {@link ProcessFolder} and a thread that reports their
 * progress there. A job is worth running even if that cannot be written, so failures are only logged.
 */
final class LiveRuns {
    private static final Logger LOG = LoggerFactory.getLogger(LiveRuns.class);
    private static final long REPORT_MILLIS = 1000;

    private final Path parent;
    private final BiConsumer<String, String> cancel;
    private final Map<String, RunTracker> trackers = new ConcurrentHashMap<>();
    private @Nullable ProcessFolder processFolder;

    LiveRuns(Path parent, BiConsumer<String, String> cancel) {
        this.parent = parent;
        this.cancel = cancel;
    }

    Map<String, RunTracker> trackers() {
        return trackers;
    }

    /** The folders of other processes. The lock keeps this one's from appearing meanwhile. */
    synchronized List<Path> otherProcesses() throws IOException {
        Path own = processFolder == null ? null : processFolder.folder();
        return RecordFiles.names(parent).stream()
                .filter(name -> !name.startsWith("."))
                .map(parent::resolve)
                .filter(folder -> !folder.equals(own) && Files.isDirectory(folder))
                .toList();
    }

    synchronized void add(RunTracker tracker) {
        trackers.put(tracker.id(), tracker);
        tracker.onChange(() -> publish(tracker));
        publish(tracker);
    }

    private synchronized void publish(RunTracker tracker) {
        if (!trackers.containsKey(tracker.id())) {
            return;
        }
        try {
            if (processFolder == null) {
                ProcessFolder opened = ProcessFolder.open(parent);
                processFolder = opened;
                Threads.start("datax-history", getClass().getClassLoader(), () -> keepReporting(opened));
            }
            RecordFiles.write(processFolder.folder(), tracker.snapshot());
        } catch (IOException e) {
            LOG.warn("{}: other processes cannot see this run: {}", tracker.id(), e.toString());
        }
    }

    synchronized void remove(String id) {
        trackers.remove(id);
        ProcessFolder current = processFolder;
        try {
            if (current != null && trackers.isEmpty()) {
                processFolder = null;
                notifyAll();
                current.close();
            } else if (current != null) {
                Files.deleteIfExists(RecordFiles.file(current.folder(), id));
            }
        } catch (IOException e) {
            LOG.warn("{}: cannot tidy {}: {}", id, parent, e.toString());
        }
    }

    private void keepReporting(ProcessFolder opened) {
        while (awaitReport(opened)) {
            try {
                report(opened).forEach(cancel);
            } catch (Throwable e) {
                // A full disk or heap may pass, and later runs still need this thread. Even logging could end it.
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Waking early only reports early.
    private synchronized boolean awaitReport(ProcessFolder opened) {
        try {
            if (opened.equals(processFolder)) {
                wait(REPORT_MILLIS);
            }
            return opened.equals(processFolder);
        } catch (InterruptedException e) {
            return false;
        }
    }

    private synchronized Map<String, String> report(ProcessFolder opened) throws IOException {
        if (!opened.equals(processFolder)) {
            return Map.of();
        }
        for (RunTracker tracker : trackers.values()) {
            if (tracker.state() == RunState.RUNNING) {
                RecordFiles.write(opened.folder(), tracker.snapshot());
            }
        }
        return opened.takeCancelRequests();
    }
}
