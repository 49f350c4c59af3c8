package io.dataxosgi.engine.job;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job's end of the communicator: it collects what the task groups report, and tells the job's observers. */
final class StatusFeed {
    private final Run run;
    private final RunLog log;
    private final Address address;
    private List<Reporter> observers;
    private Reporter reporter = this::toObservers;
    private @Nullable Communicator communicator;
    private volatile @Nullable Collector collector;
    private int groups;

    StatusFeed(Run run, RunLog log) {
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
        if (run.purpose() == Purpose.RUN || run.purpose() == Purpose.PREVIEW) {
            collector = found.collector(address);
            reporter = found.reporter(address, this::toObservers);
        }
    }

    Address address() {
        return address;
    }

    Communicator communicator() {
        return requireNonNull(communicator);
    }

    /** Counts from nothing, for a run that reads more than once. */
    void startOver() {
        collector = communicator().collector(address);
        groups = 0;
    }

    /** Registers a task group, under an id that no earlier one of the run has. */
    Address newGroup() {
        Address group = address.group(groups++);
        requireNonNull(collector).register(group);
        return group;
    }

    void accept(Communication group) {
        requireNonNull(collector).accept(group);
    }

    Communication totals() {
        Collector current = collector;
        return current == null ? Communication.waiting(address) : current.collect();
    }

    void transferStarted(Duration reportInterval) {
        run.trail().follow(this::totals);
        tell(totals -> run.request().listener().transferStarted(reportInterval), totals());
    }

    void publish(Communication totals) {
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
