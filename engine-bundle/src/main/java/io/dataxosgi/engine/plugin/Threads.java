package io.dataxosgi.engine.plugin;

/** Starts the engine's threads. */
public final class Threads {
    private Threads() {}

    /**
     * Starts a thread that keeps nothing of its creator's, who may be a shell session or a retired plugin. It is a
     * daemon, so that one stuck in a plugin cannot keep the host alive.
     */
    public static void start(String name, ClassLoader loader, Runnable work) {
        create(name, loader, work).start();
    }

    /** The same, not yet started. */
    public static Thread create(String name, ClassLoader loader, Runnable work) {
        Thread thread = new Thread(null, () -> runAndLetGo(work), name, 0, false);
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        return thread;
    }

    /** Felix can keep a thread that raced another to load a class, and with it a retired plugin's loader, for good. */
    private static void runAndLetGo(Runnable work) {
        try {
            work.run();
        } finally {
            Thread.currentThread().setContextClassLoader(null);
        }
    }
}
