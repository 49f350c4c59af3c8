package io.dataxosgi.http;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The figures of this server's jobs, for Prometheus. */
final class Metrics {
    /** A name may hold a date, and would then make a label that grows for ever. */
    static final int MOST_NAMES = 1000;

    private record Total(Counter counter, ToLongFunction<Communication> value) {}

    private final Supplier<JobService> engine;
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final List<Total> totals = List.of(
            total("datax_records_read_total", "Rows that readers met.", Communication::recordsRead),
            total("datax_records_written_total", "Rows that writers accepted.", Communication::recordsWritten),
            total("datax_records_dirty_total", "Rows that were rejected.", Communication::recordsDirty),
            total(
                    "datax_records_filtered_total",
                    "Rows that transformers or targets dropped.",
                    Communication::recordsFiltered),
            total("datax_bytes_read_total", "The size of the rows read.", Communication::bytesRead));
    private final Counter ended = Counter.builder()
            .name("datax_jobs_total")
            .help("Runs that have ended.")
            .labelNames("state")
            .withoutExemplars()
            .register(registry);
    private final Histogram durations = Histogram.builder()
            .name("datax_job_duration_seconds")
            .help("The time of a run, without its wait in the queue.")
            .classicOnly()
            .classicUpperBounds(0.1, 1, 5, 15, 60, 300, 900, 3600, 4 * 3600, 12 * 3600)
            .withoutExemplars()
            .register(registry);
    private final Gauge lastSuccess = Gauge.builder()
            .name("datax_job_last_success_timestamp_seconds")
            .help("When the job of this job.setting.name last succeeded.")
            .labelNames("name")
            .withoutExemplars()
            .register(registry);

    /** What is counted so far of each running job, in the order of {@link #totals}. */
    private final Map<String, long[]> counted = new HashMap<>();

    private final Map<String, Instant> successes = new HashMap<>();
    private volatile boolean historyRead;

    Metrics(Supplier<JobService> engine) {
        this.engine = engine;
        Stream.of(RunState.values()).filter(RunState::isFinal).forEach(state -> ended.initLabelValues(state.name()));
        GaugeWithCallback.builder()
                .name("datax_jobs_running")
                .help("Jobs under way.")
                .callback(gauge -> gauge.call(engine.get().load().running()))
                .register(registry);
        GaugeWithCallback.builder()
                .name("datax_jobs_queued")
                .help("Jobs that wait for their turn.")
                .callback(gauge -> gauge.call(engine.get().load().queued()))
                .register(registry);
        lag(
                "datax_stream_lag_seconds",
                "The age of the oldest change that a stream's target lacks.",
                lag -> lag.time().toMillis() / 1000.0);
        lag("datax_stream_lag_bytes", "The source's log after the position in the target.", RunStatus.Lag::bytes);
        lag("datax_stream_retained_bytes", "The log that the source keeps.", RunStatus.Lag::retainedBytes);
    }

    /** Those of every process that shares the state folder. A job with no name goes by its run. */
    private void lag(String name, String help, ToDoubleFunction<RunStatus.Lag> value) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames("name")
                .callback(gauge -> {
                    Map<String, Double> byName = new HashMap<>();
                    for (RunStatus run : engine.get().runs(Set.of(RunState.RUNNING), Optional.empty(), MOST_NAMES)) {
                        run.lag()
                                .ifPresent(lag ->
                                        byName.merge(run.name().orElse(run.id()), value.applyAsDouble(lag), Math::max));
                    }
                    byName.forEach((job, measured) -> gauge.call(measured, job));
                })
                .register(registry);
    }

    private Total total(String name, String help, ToLongFunction<Communication> value) {
        return new Total(
                Counter.builder().name(name).help(help).withoutExemplars().register(registry), value);
    }

    void count(Communication job) {
        addRows(job);
        if (job.state().isFinal()) {
            ended.labelValues(job.state().name()).inc();
            engine.get().status(job.address().run()).ifPresent(run -> {
                durations.observe(run.elapsed().toMillis() / 1000.0);
                if (job.state() == RunState.SUCCEEDED) {
                    succeeded(run, Instant.now());
                }
            });
        }
    }

    /** A job's totals fall back when a task starts again, which a counter cannot. */
    private synchronized void addRows(Communication job) {
        long[] before = counted.computeIfAbsent(job.address().run(), id -> new long[totals.size()]);
        for (int i = 0; i < before.length; i++) {
            long more = Math.max(0, totals.get(i).value().applyAsLong(job) - before[i]);
            totals.get(i).counter().inc(more);
            before[i] += more;
        }
        if (job.state().isFinal()) {
            counted.remove(job.address().run());
        }
    }

    private void succeeded(RunStatus run, Instant time) {
        run.name().filter(name -> !run.dryRun()).ifPresent(name -> succeeded(name, time));
    }

    synchronized void succeeded(String name, Instant time) {
        Instant latest = successes.merge(name, time, (one, other) -> one.isAfter(other) ? one : other);
        lastSuccess.labelValues(name).set(latest.toEpochMilli() / 1000.0);
        if (successes.size() > MOST_NAMES) {
            String stalest = Collections.min(successes.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            successes.remove(stalest);
            lastSuccess.remove(stalest);
        }
    }

    void scrape(Exchange exchange) throws IOException {
        write(exchange.stream(PrometheusTextFormatWriter.CONTENT_TYPE));
    }

    void write(OutputStream out) throws IOException {
        readHistory();
        PrometheusTextFormatWriter.create().write(out, registry.scrape());
    }

    /** An alert on a stale job must outlive a restart. */
    private void readHistory() {
        if (!historyRead) {
            Optional<String> before = Optional.empty();
            List<RunStatus> page;
            do {
                page = engine.get().runs(Set.of(RunState.SUCCEEDED), before, 200);
                for (RunStatus run : page) {
                    before = Optional.of(run.id());
                    succeeded(run, run.started().orElse(run.submitted()).plus(run.elapsed()));
                }
            } while (!page.isEmpty());
            historyRead = true;
        }
    }
}
