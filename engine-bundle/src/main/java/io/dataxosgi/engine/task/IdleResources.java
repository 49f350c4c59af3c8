package io.dataxosgi.engine.task;

import io.dataxosgi.engine.log.RunLog;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the ended tasks of a group have left for its later ones, or a step of a job for the next. */
public final class IdleResources implements AutoCloseable {
    private record Idle(String key, AutoCloseable resource) {}

    private final Deque<Idle> resources = new ArrayDeque<>();
    private final RunLog log;
    private int capacity;

    public IdleResources(int capacity, RunLog log) {
        this.capacity = capacity;
        this.log = log;
    }

    /** Past the capacity, the oldest is closed. */
    public void put(String key, AutoCloseable resource) {
        synchronized (this) {
            resources.add(new Idle(key, resource));
        }
        closeBeyond(Integer.MAX_VALUE);
    }

    public synchronized <T> Optional<T> take(String key, Class<T> type) {
        for (Iterator<Idle> newest = resources.descendingIterator(); newest.hasNext(); ) {
            Idle idle = newest.next();
            if (idle.key().equals(key) && type.isInstance(idle.resource())) {
                newest.remove();
                return Optional.of(type.cast(idle.resource()));
            }
        }
        return Optional.empty();
    }

    /** Also closes whatever a task that was given up leaves later. */
    @Override
    public void close() {
        synchronized (this) {
            capacity = 0;
        }
        clear();
    }

    /** Closes what is here now. */
    void clear() {
        closeBeyond(0);
    }

    private void closeBeyond(int most) {
        for (Idle idle = surplus(most); idle != null; idle = surplus(most)) {
            try {
                idle.resource().close();
            } catch (Exception | LinkageError e) {
                log.log(Level.DEBUG, "closing what was handed on", e);
            }
        }
    }

    private synchronized @Nullable Idle surplus(int most) {
        return resources.size() > Math.min(most, capacity) ? resources.poll() : null;
    }
}
