package io.dataxosgi.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobService;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private final JobService idle = (JobService) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {JobService.class},
            (proxy, method, arguments) -> Map.of(
                            "load", new JobService.Load(0, 0), "runs", List.of(), "status", Optional.empty())
                    .get(method.getName()));
    private final Metrics metrics = new Metrics(() -> idle);

    private List<String> scrape() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        metrics.write(out);
        return out.toString(UTF_8).lines().toList();
    }

    private void report(String run, RunState state, long read) {
        metrics.count(
                new Communication(Address.ofJob(run), 1, state, Map.of(Counter.SENT_RECORDS, read), Map.of(), null));
    }

    @Test
    void runningTotalsCountOnceEvenWhenATaskStartsAgain() throws IOException {
        report("a", RunState.RUNNING, 70);
        report("b", RunState.FAILED, 5);
        report("a", RunState.RUNNING, 10);
        report("a", RunState.SUCCEEDED, 100);

        assertThat(scrape())
                .contains(
                        "datax_records_read_total 105.0",
                        "datax_jobs_total{state=\"FAILED\"} 1.0",
                        "datax_jobs_total{state=\"KILLED\"} 0.0");
    }

    @Test
    void namesAreEscapedAndOnlyTheFreshestAreKept() throws IOException {
        for (int day = 0; day <= Metrics.MOST_NAMES; day++) {
            metrics.succeeded("a\"\n" + day, Instant.ofEpochSecond(day));
        }

        assertThat(scrape())
                .filteredOn(line -> line.startsWith("datax_job_last_success"))
                .hasSize(Metrics.MOST_NAMES)
                .contains("datax_job_last_success_timestamp_seconds{name=\"a\\\"\\n1\"} 1.0")
                .noneMatch(line -> line.contains("\\n0\""));
    }
}
