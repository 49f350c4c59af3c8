package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.TransientException;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The part of a plugin's context that is the same for jobs and tasks. */
public abstract class LoadPluginContext extends PluginContext implements LoadContext {
    private final int retries;
    private final BoundPlugin<?> peer;
    private final Supplier<LoadInfo> load;
    private final IdleResources idleResources;

    /** The load is asked for each time, as it is settled only once both plugins are open. */
    protected LoadPluginContext(
            Job job,
            BoundPlugin<?> peer,
            Supplier<LoadInfo> load,
            IdleResources idleResources,
            Cancellation cancellation) {
        super(job.environment(), cancellation);
        this.retries = job.faults().retries();
        this.peer = peer;
        this.load = load;
        this.idleResources = idleResources;
    }

    public final IdleResources idleResources() {
        return idleResources;
    }

    @Override
    public final void handOn(String key, AutoCloseable spare) {
        idleResources.put(requireNonNull(key), requireNonNull(spare));
    }

    @Override
    public final <T extends AutoCloseable> Optional<T> takeOver(String key, Class<T> type) {
        return idleResources.take(key, type);
    }

    @Override
    public final Traits peerTraits() {
        return peer.traits();
    }

    @Override
    public final Guarantee guarantee() {
        return load.get().guarantee();
    }

    @Override
    public final boolean isGuaranteeStated() {
        return guarantee() == super.guarantee();
    }

    @Override
    public final String jobId() {
        return load.get().jobId();
    }

    @Override
    public final String loadId() {
        return load.get().id();
    }

    @Override
    public final Instant loadTime() {
        return load.get().began();
    }

    @Override
    public void backOff(int failures, TransientException cause) {
        if (failures > retries) {
            throw cause;
        }
        logger().log(Level.DEBUG, "a step failed, and is tried again", cause);
        warn("trying again: " + cause.getMessage());
        // A commit is cancelled without an interrupt.
        CountDownLatch cancelled = new CountDownLatch(1);
        try (Registration wake = onCancel(cancelled::countDown)) {
            if (cancelled.await(FaultSettings.pause(failures).toMillis(), TimeUnit.MILLISECONDS)) {
                throw new CancellationException("the job was cancelled");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the job was cancelled");
        }
    }
}
