package io.dataxosgi.format.parquet;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * Lends the large arrays of one task's files, on one thread. Left to the collector, they would stop every task for it several times
 * a second, and double the heap.
 */
final class BufferPool implements ByteBufferAllocator {
    /** Smaller ones die young, which costs nothing. */
    private static final int SMALLEST = 16 << 10;

    private final NavigableMap<Integer, Deque<byte[]>> free = new TreeMap<>();

    @Override
    public ByteBuffer allocate(int size) {
        return ByteBuffer.wrap(size < SMALLEST ? new byte[size] : take(size)).slice(0, size);
    }

    /** A new array takes the place of free ones as large, so the pool never grows beyond what was in use at once. */
    private byte[] take(int size) {
        Integer fitting = free.ceilingKey(size);
        if (fitting != null && fitting / 2 < size) {
            return remove(fitting);
        }
        for (long dropped = 0; dropped < size && !free.isEmpty(); ) {
            dropped += remove(free.firstKey()).length;
        }
        return new byte[(int) Math.min(Integer.MAX_VALUE - Long.BYTES, size * 17L / 16)];
    }

    private byte[] remove(int length) {
        Deque<byte[]> arrays = requireNonNull(free.get(length));
        if (arrays.size() == 1) {
            free.remove(length);
        }
        return arrays.pop();
    }

    @Override
    @SuppressWarnings("ByteBufferBackingArray") // It is the whole array that returns.
    public void release(ByteBuffer buffer) {
        if (buffer.array().length >= SMALLEST) {
            free.computeIfAbsent(buffer.array().length, length -> new ArrayDeque<>())
                    .push(buffer.array());
        }
    }

    @Override
    public boolean isDirect() {
        return false;
    }
}
