package io.dataxosgi.engine.execution;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job's end of the communicator: it collects what the task groups report, and tells the job's observers. */
public final class StatusFeed {
    private final RunHandle run;
    private final RunLog log;
    private final Address address;
    private List<Reporter> observers;
    private Reporter reporter = this::toObservers;
    private @Nullable Communicator communicator;
    private volatile @Nullable Collector collector;
    private int groups;

    StatusFeed(RunHandle run, RunLog log) {
        this.run = run;
        this.log = log;
        this.address = Address.ofJob(run.id());
        this.observers = List.of(run.request().listener()::progress);
    }

    /** Finds the reporters first, so that they hear of a job for which there is no communicator. */
    void connect(Leases leases) {
        if (run.purpose() == Purpose.RUN) {
            observers = Stream.concat(observers.stream(), leases.all(Reporter.class).stream())
                    .toList();
        }
        String mode = run.request().mode();
        Communicator found = leases.communicator(mode.equals("local") ? Communicator.STANDALONE : mode)
                .orElseThrow(() -> new JobException("--mode " + mode + ": "
                        + (mode.equals(Scheduler.DISTRIBUTE)
                                ? Leases.NO_CLUSTER + ", or"
                                : "nothing that is installed runs jobs in this mode;")
                        + " leave the option out to run the job here"));
        communicator = found;
        if (run.purpose() == Purpose.RUN) {
            collector = found.collector(address);
            reporter = found.reporter(address, this::toObservers);
        }
    }

    /** Another feed on the same communicator, which nobody follows. */
    StatusFeed unobserved() {
        JobRequest unheard = run.request().withListener(new JobListener() {});
        StatusFeed feed =
                new StatusFeed(new RunHandle(run.id(), unheard, Purpose.INSPECTION, run.action(), stopped -> {}), log);
        feed.communicator = communicator;
        feed.startOver();
        return feed;
    }

    public Address address() {
        return address;
    }

    public Communicator communicator() {
        return requireNonNull(communicator);
    }

    /** Counts from nothing, for an inspection, which may read more than once. */
    public void startOver() {
        collector = communicator().collector(address);
        groups = 0;
    }

    /** Registers a task group, under an id that no earlier one of the run has. */
    public Address newGroup() {
        Address group = address.group(groups++);
        requireNonNull(collector).register(group);
        return group;
    }

    public void accept(Communication group) {
        requireNonNull(collector).accept(group);
    }

    public Communication totals() {
        Collector current = collector;
        return current == null ? Communication.waiting(address) : current.collect();
    }

    public void transferStarted(Duration reportInterval) {
        run.tracker().follow(this::totals);
        tell(totals -> run.request().listener().transferStarted(reportInterval), totals());
    }

    public void publish(Communication totals) {
        tell(reporter, totals);
    }

    private void toObservers(Communication totals) {
        observers.forEach(observer -> tell(observer, totals));
    }

    /** An observer's fault is not the job's. */
    private void tell(Reporter observer, Communication totals) {
        try {
            observer.report(totals);
        } catch (RuntimeException | LinkageError e) {
            log.warn("the reporter " + observer.getClass().getName() + " failed with "
                    + e.getClass().getName());
            log.log(Level.DEBUG, "a reporter failed", e);
        }
    }
}
