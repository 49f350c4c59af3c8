package io.dataxosgi.engine.rejected;

import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.OutputStream;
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

/** The rejected rows of one load. Attempts write parts; at the end of a run, what counts of them is joined. */
public final class RejectedRows {
    /** Stands for a task id, for the rows that the target refused during the commit. */
    public static final int LATE = Integer.MAX_VALUE;

    private final Path file;
    private final Path parts;
    private final boolean kept;
    private final Map<Integer, List<Segment>> byTask = new TreeMap<>();

    /**
     * Names the files.
     *
     * @param kept false for a run that leaves nothing in the state folder
     */
    public RejectedRows(Path folder, String loadId, boolean kept) {
        this.kept = kept;
        this.file = folder.resolve(loadId + ".jsonl");
        this.parts = folder.resolve(loadId + ".parts");
    }

    /** Where the parts are, for whoever watches the run. */
    public Path partsFolder() {
        return parts;
    }

    /** Starts a part under a name that no other attempt of the load uses. */
    public Part newPart(String name) {
        return new Part(parts.resolve(name + ".jsonl"), kept);
    }

    /** Replaces what counts for a task. */
    public synchronized void count(int taskId, List<Segment> segments) {
        byTask.put(taskId, segments);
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
        List<Segment> segments = segments();
        try {
            if (segments.isEmpty()) {
                // An earlier run may have rejected rows after its last checkpoint, which this one has written.
                if (Files.exists(file)) {
                    Files.delete(file);
                }
                return Optional.empty();
            }
            PrivateFiles.replaceDurably(file, out -> {
                for (Segment segment : segments) {
                    try (FileChannel part = FileChannel.open(parts.resolve(segment.part()))) {
                        copy(part, segment, out);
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

    /** For a load that no run will continue. */
    public void deleteParts() throws IOException {
        PrivateFiles.deleteFolder(parts);
    }

    private synchronized List<Segment> segments() {
        return byTask.values().stream().flatMap(List::stream).toList();
    }
}
