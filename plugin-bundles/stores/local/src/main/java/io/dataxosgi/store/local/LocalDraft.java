package io.dataxosgi.store.local;

import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A file that is being written. The disk gets it meanwhile, or the seal would wait for all of it with nothing else to do. */
final class LocalDraft implements FileStore.Draft {
    /** The channel copies through a native buffer as large as the write, which its thread then keeps. */
    private static final int LARGEST_WRITE = 1 << 20;

    private static final long MOST_UNFORCED = 32 << 20;

    private final FileChannel channel;
    private long unforced;
    private Future<?> forcing = CompletableFuture.completedFuture(null);

    LocalDraft(FileChannel channel) {
        this.channel = channel;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            done += channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(LARGEST_WRITE, length - done)));
        }
        unforced += length;
        if (unforced >= MOST_UNFORCED && forcing.isDone()) {
            forceMeanwhile();
        }
    }

    private void forceMeanwhile() throws IOException {
        awaitForcing();
        unforced = 0;
        FutureTask<?> task = new FutureTask<>(() -> {
            channel.force(false);
            return true;
        });
        new Thread(task, Thread.currentThread().getName() + "-force").start();
        forcing = task;
    }

    /** The system reports a failed write only once, so it must not end with the thread that heard of it. */
    private void awaitForcing() throws IOException {
        try {
            forcing.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public void seal() throws IOException {
        awaitForcing();
        channel.force(true);
        unforced = 0;
    }

    /** This also waits for a thread that is still forcing. */
    @Override
    public void close() throws IOException {
        channel.close();
    }
}
