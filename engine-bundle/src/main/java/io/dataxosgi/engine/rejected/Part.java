package io.dataxosgi.engine.rejected;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.engine.store.Stored;
import io.dataxosgi.spi.JobException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows that one side of one attempt rejects. Its file is made for the first of them. */
public final class Part implements AutoCloseable {
    private static final int MOST_REASONS = 100;

    private final Path file;
    private final boolean kept;
    private final Map<String, Long> reasons = new LinkedHashMap<>();
    private @Nullable FileOutputStream out;
    private long bytes;
    private long synced;

    Part(Path file, boolean kept) {
        this.kept = kept;
        this.file = file;
    }

    /** The row is with the operating system when this returns, so it outlives the process. */
    public synchronized void add(RejectedRow row) {
        if (!kept) {
            return;
        }
        byte[] line = (Stored.encode(row) + "\n").getBytes(UTF_8);
        try {
            if (out == null) {
                out = PrivateFiles.create(file);
            }
            out.write(line);
        } catch (IOException e) {
            throw failure(e);
        }
        bytes += line.length;
        String group = row.group();
        reasons.merge(reasons.size() < MOST_REASONS || reasons.containsKey(group) ? group : "others", 1L, Long::sum);
    }

    /** The rows so far; empty if there is none. */
    public synchronized Optional<Segment> segment() {
        return bytes == 0
                ? Optional.empty()
                : Optional.of(new Segment(String.valueOf(file.getFileName()), bytes, new LinkedHashMap<>(reasons)));
    }

    /** Makes the rows so far survive a power cut. */
    public synchronized void sync() {
        if (out == null || synced == bytes) {
            return;
        }
        try {
            out.getFD().sync();
            if (synced == 0) {
                PrivateFiles.syncFolder(requireNonNull(file.getParent()));
            }
            synced = bytes;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (out != null) {
                out.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobException failure(IOException cause) {
        return PrivateFiles.failure("the rejected rows", file, cause);
    }
}
