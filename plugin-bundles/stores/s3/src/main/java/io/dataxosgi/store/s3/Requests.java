package io.dataxosgi.store.s3;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes many small requests at once, as each takes a round trip and little else. */
final class Requests {
    private static final int AT_ONCE = 16;

    /** What is done for one path. */
    interface Request {
        void send(String path) throws IOException;
    }

    private Requests() {}

    /** Starts no further one after a failure, and returns only once all have ended. The first goes alone, and connects. */
    static void sideBySide(List<String> paths, Request request) throws IOException {
        if (paths.isEmpty()) {
            return;
        }
        request.send(paths.get(0));
        AtomicInteger next = new AtomicInteger(1);
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        Runnable work = () -> {
            for (int at = next.getAndIncrement();
                    at < paths.size() && failure.get() == null;
                    at = next.getAndIncrement()) {
                try {
                    request.send(paths.get(at));
                } catch (IOException | RuntimeException e) {
                    failure.compareAndSet(null, e);
                }
            }
        };
        String name = Thread.currentThread().getName() + "-request";
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(work, task -> new Thread(task, name).start()))
                        .limit(Math.min(AT_ONCE, paths.size() - 1))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        if (failure.get() instanceof IOException e) {
            throw e;
        }
        if (failure.get() instanceof RuntimeException e) {
            throw e;
        }
    }
}
