package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Api;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Many small jobs from many clients. {@code itests/load} runs it at length. */
class LoadIT {
    private static final int CLIENTS = 20;
    private static final int ROUNDS = Integer.getInteger("load.rounds", 2);
    private static final int JOBS_PER_ROUND = Integer.getInteger("load.jobs", 40);
    private static final int IDLE_SAMPLES = Integer.getInteger("load.samples", 3);
    private static final Pattern HEAP = Pattern.compile("Total +\\d+ +(\\d+)");

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private Api api;
    private String job;

    @Test
    void noJobIsLostOrRunTwiceAndMemoryLevelsOff() throws Exception {
        api = DATAX.server().http();
        // Each run adds a file of its own, so one that ran twice would show.
        job = Files.readString(Jobs.write(folder.resolve("job.json"), Jobs.rows(1, "${n}"), """
                {"name": "txtfilewriter", "parameter": {"path": "%s/out/${n}", "fileName": "row", "writeMode": "append"}}""".formatted(folder)));
        List<Long> heaps = new ArrayList<>();
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                List<Callable<String>> submissions = IntStream.range(
                                round * JOBS_PER_ROUND, (round + 1) * JOBS_PER_ROUND)
                        .<Callable<String>>mapToObj(n -> () -> submitTwice(n))
                        .toList();
                for (Future<String> id : clients.invokeAll(submissions)) {
                    assertThat(api.finish(id.get()).get("state").getAsString()).isEqualTo("SUCCEEDED");
                }
                double seconds = (System.nanoTime() - start) / 1e9;
                heaps.add(liveHeap());
                System.out.printf(
                        "round %d: %.0f jobs/s, then %d KB of live heap%n",
                        round, JOBS_PER_ROUND / seconds, heaps.get(round) >> 10);
            }
        } finally {
            clients.shutdownNow();
        }

        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            assertThat(files.filter(Files::isRegularFile))
                    .map(Files::readString)
                    .containsExactlyInAnyOrderElementsOf(IntStream.range(0, ROUNDS * JOBS_PER_ROUND)
                            .mapToObj(n -> "7," + n + "\n")
                            .toList());
        }
        assertThat(heaps.get(ROUNDS - 1) - heaps.get(0))
                .as("the growth of %s", heaps)
                .isLessThan(4L << 20);
        System.out.printf("idle: a median of %.1f ms from submission to success%n", medianMillis());
    }

    /** The second time is what a client does that has missed the answer. */
    private String submitTwice(int n) throws Exception {
        Api keyed = api.with("Idempotency-Key", folder + " " + n);
        String id = keyed.post("/api/jobs?n=" + n, job).expect(202).field("id");
        assertThat(keyed.post("/api/jobs?n=" + n, job).expect(202).field("id")).isEqualTo(id);
        return id;
    }

    private double medianMillis() throws Exception {
        double[] millis = new double[IDLE_SAMPLES];
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            JsonObject run =
                    api.finish(api.post("/api/jobs?n=idle" + i, job).expect(202).field("id"));
            millis[i] = (System.nanoTime() - start) / 1e6;
            assertThat(run.get("state").getAsString()).isEqualTo("SUCCEEDED");
        }
        Arrays.sort(millis);
        return millis[millis.length / 2];
    }

    private long liveHeap() throws Exception {
        Matcher total = HEAP.matcher(DATAX.get()
                .program(
                        System.getProperty("java.home") + "/bin/jcmd",
                        "" + DATAX.server().process().pid(),
                        "GC.class_histogram")
                .run()
                .expect(0)
                .out());
        assertThat(total.find()).isTrue();
        return Long.parseLong(total.group(1));
    }
}
