package io.dataxosgi.store.hdfs;

import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Hadoop adds a hook to the JVM that cannot be removed. It runs when the bundle's classes are gone, and would end every
 * job with a stack trace. It has nothing to do, as each client is closed by then.
 */
final class ExitHook {
    private ExitHook() {}

    /** The hook's thread joins the group of whoever first uses its class, and a group decides what becomes of a failure. */
    static void silence() {
        ThreadGroup silent = new ThreadGroup("hadoop-exit") {
            @Override
            public void uncaughtException(Thread thread, Throwable failure) {}
        };
        CompletableFuture.runAsync(ShutdownHookManager::get, work -> new Thread(silent, work, "hadoop-exit").start())
                .join();
    }
}
