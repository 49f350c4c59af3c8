package io.dataxosgi.engine.rejected;

import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;

/** The rejected rows of one load. Attempts write parts; at the end of a run, what counts of them is joined. */
public final class RejectedRows implements RejectedRowStore {
    /** Stands for a task id, for the rows that the target refused during the commit. */
    public static final int LATE = Integer.MAX_VALUE;

    private record Counted(Path parts, List<Segment> segments) {}

    private final Path file;
    private final Path parts;
    private final boolean kept;
    private final int content;
    /** By entry of the job's content, then by task. All entries share it. */
    private final Map<Long, Counted> byTask;

    private volatile IntFunction<List<String>> columns = task -> List.of();

    /**
     * Names the files.
     *
     * @param kept false for a run that leaves nothing in the state folder
     */
    public RejectedRows(Path folder, String loadId, int content, boolean kept) {
        this(folder.resolve(loadId + ".jsonl"), loadId, kept, content, new ConcurrentSkipListMap<>());
    }

    private RejectedRows(Path file, String loadId, boolean kept, int content, Map<Long, Counted> byTask) {
        this.file = file;
        this.parts = file.resolveSibling(loadId + ".parts");
        this.kept = kept;
        this.content = content;
        this.byTask = byTask;
    }

    /** The same file, for an entry of the job's content, which may continue an older load than the first does. */
    public RejectedRows forContent(int index, String loadId) {
        return new RejectedRows(file, loadId, kept, index, byTask);
    }

    /** Tells the names of each task's columns, which a writer that goes by names needs for a replay. */
    public void name(IntFunction<List<String>> columnsOfTask) {
        Map<Integer, List<String>> known = new ConcurrentHashMap<>();
        columns = task -> known.computeIfAbsent(task, columnsOfTask::apply);
    }

    @Override
    public int content() {
        return content;
    }

    @Override
    public List<String> columns(int taskId) {
        return columns.apply(taskId);
    }

    /** Where the parts are, for whoever watches the run. */
    public Path partsFolder() {
        return parts;
    }

    @Override
    public RejectedPart.Sink sink(String name) {
        return kept ? new PartFile(parts.resolve(name)) : line -> false;
    }

    @Override
    public void count(int taskId, List<Segment> segments) {
        byTask.put((long) content << Integer.SIZE | taskId, new Counted(parts, segments));
    }

    /** How many rows were rejected for each reason, the commonest first. */
    public Map<String, Long> reasons() {
        Map<String, Long> counts = new TreeMap<>();
        segments().forEach(segment -> segment.reasons().forEach((why, rows) -> counts.merge(why, rows, Long::sum)));
        Map<String, Long> sorted = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
        return Collections.unmodifiableMap(sorted);
    }

    /** Writes the file, and returns it unless no row was rejected. */
    public Optional<Path> join() {
        try {
            if (segments().isEmpty()) {
                // An earlier run may have rejected rows after its last checkpoint, which this one has written.
                if (Files.exists(file)) {
                    Files.delete(file);
                }
                return Optional.empty();
            }
            PrivateFiles.replaceDurably(file, out -> {
                for (Counted task : byTask.values()) {
                    for (Segment segment : task.segments()) {
                        try (FileChannel part = FileChannel.open(task.parts().resolve(segment.part()))) {
                            copy(part, segment, out);
                        }
                    }
                }
            });
            return Optional.of(file);
        } catch (IOException e) {
            throw new JobException("cannot join the rejected rows in " + parts + " (" + e + "); read them there", e);
        }
    }

    private static void copy(FileChannel part, Segment segment, OutputStream out) throws IOException {
        if (part.size() < segment.bytes()) {
            throw new IOException(segment.part() + " was cut short");
        }
        for (long done = 0; done < segment.bytes(); ) {
            done += part.transferTo(done, segment.bytes() - done, Channels.newChannel(out));
        }
    }

    /** Deletes the joined file, whose rows are not to be replayed. */
    public void withdraw() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw PrivateFiles.failure("the rejected rows", file, e);
        }
    }

    /** For a load that no run will continue. */
    public void deleteParts(RunLog log) {
        try {
            PrivateFiles.deleteFolder(parts);
        } catch (IOException e) {
            log.log(Level.WARNING, "cannot delete the parts of the rejected rows", e);
        }
    }

    private List<Segment> segments() {
        return byTask.values().stream()
                .flatMap(task -> task.segments().stream())
                .toList();
    }
}
