package io.dataxosgi.engine.channel;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSpool;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows in memory up to a limit, and then moves them to a temporary file, a chunk for each group. Each chunk says
 * where its group's last one is, so the memory does not grow with the rows.
 */
public final class FileRowSpool implements RowSpool {
    private static final int NONE = -1;
    private static final int HEADER = Long.BYTES + Integer.BYTES;
    private static final int CHUNK_SIZE = 1 << 18;

    private final BatchView view;
    private final long limit;
    private final Runnable onProgress;
    private final PackedRows held = new PackedRows();
    private final PackedRows drained = new PackedRows();
    private final List<Group> groups = new ArrayList<>();

    /** The rows' sources and codecs, of which there are few. */
    private final List<Object> numbered = new ArrayList<>();

    private final Map<Object, Integer> numbers = new HashMap<>();

    /** For each row in memory, the next of its group. */
    private int[] next = new int[1024];

    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private @Nullable FileChannel file;

    private static final class Group {
        int firstRow = NONE;
        int lastRow;
        long lastChunk = NONE;
    }

    /**
     * Takes a view of its own, and the bytes that it may hold.
     *
     * @param onProgress called for each batch that is drained
     */
    public FileRowSpool(BatchView view, long limit, Runnable onProgress) {
        this.onProgress = onProgress;
        this.view = view.showing(drained);
        this.limit = limit;
    }

    /** One that keeps a small part of the heap. */
    public static FileRowSpool withinHeap(BatchView view, Runnable onWork) {
        return new FileRowSpool(view, Math.min(24 << 20, Runtime.getRuntime().maxMemory() / 40), onWork);
    }

    @Override
    public void add(int number, Row row) throws IOException {
        Group group = group(number);
        int index = held.size();
        SelectedRow.wholeOf(row).copyTo(held);
        next = index < next.length ? next : Arrays.copyOf(next, 2 * index);
        next[index] = NONE;
        if (group.firstRow == NONE) {
            group.firstRow = index;
        } else {
            next[group.lastRow] = index;
        }
        group.lastRow = index;
        if (held.memorySize() >= limit) {
            spill();
        }
    }

    private Group group(int number) {
        while (groups.size() <= number) {
            groups.add(new Group());
        }
        return groups.get(number);
    }

    private void spill() throws IOException {
        ToIntFunction<Object> numbering = value -> numbers.computeIfAbsent(value, added -> {
            numbered.add(added);
            return numbered.size() - 1;
        });
        long written = file().size();
        buffer.clear();
        for (Group group : groups) {
            while (group.firstRow != NONE) {
                int needed = HEADER + held.writtenSize(group.firstRow);
                if (buffer.remaining() < needed) {
                    written += flush();
                    reserve(needed);
                }
                int start = buffer.position();
                buffer.putLong(group.lastChunk).putInt(0);
                group.lastChunk = written + start;
                do {
                    held.write(group.firstRow, numbering, buffer);
                    group.firstRow = next[group.firstRow];
                } while (group.firstRow != NONE && held.writtenSize(group.firstRow) <= buffer.remaining());
                buffer.putInt(start + Long.BYTES, buffer.position() - start - HEADER);
            }
        }
        flush();
        held.clear();
    }

    private int flush() throws IOException {
        int length = buffer.flip().limit();
        try {
            while (buffer.hasRemaining()) {
                file().write(buffer);
            }
        } catch (ClosedChannelException e) {
            throw e;
        } catch (IOException e) {
            throw new JobException(
                    "cannot keep rows in " + System.getProperty("java.io.tmpdir") + " (" + e.getMessage()
                            + "); set TMPDIR to a folder with room for them, or have the source sort them by their partitions",
                    e);
        }
        buffer.clear();
        return length;
    }

    private void reserve(int bytes) {
        if (buffer.capacity() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(bytes, CHUNK_SIZE)).order(ByteOrder.nativeOrder());
        }
        buffer.clear();
    }

    /** It has no name once it is open, so not even a kill leaves it behind. */
    private FileChannel file() throws IOException {
        if (file == null) {
            Path folder = Path.of(System.getProperty("java.io.tmpdir"));
            file = FileChannel.open(
                    Files.createTempFile(folder, "datax-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    @Override
    public void drain(int number, Sink sink) throws IOException {
        Group group = group(number);
        Deque<long[]> chunks = new ArrayDeque<>();
        while (group.lastChunk != NONE) {
            read(group.lastChunk, HEADER);
            chunks.push(new long[] {group.lastChunk + HEADER, buffer.getInt(Long.BYTES)});
            group.lastChunk = buffer.getLong(0);
        }
        for (long[] chunk : chunks) {
            read(chunk[0], (int) chunk[1]);
            while (buffer.hasRemaining()) {
                drained.read(buffer, numbered);
            }
            passOn(CHUNK_SIZE, sink);
        }
        for (; group.firstRow != NONE; group.firstRow = next[group.firstRow]) {
            drained.copy(held, group.firstRow);
            passOn(CHUNK_SIZE, sink);
        }
        passOn(1, sink);
    }

    private void read(long position, int length) throws IOException {
        reserve(length);
        buffer.limit(length);
        while (buffer.hasRemaining()) {
            if (file().read(buffer, position + buffer.position()) < 0) {
                throw new EOFException("the temporary file of the rows is cut off");
            }
        }
        buffer.flip();
    }

    private void passOn(int least, Sink sink) throws IOException {
        if (drained.memorySize() >= least) {
            sink.write(view);
            drained.clear();
            onProgress.run();
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
