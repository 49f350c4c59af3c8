package io.dataxosgi.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RunStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starting, listing, following and cancelling runs. */
final class JobRoutes {
    private static final int MOST_KEY_CHARACTERS = 255;
    /** Each holds one of the server's 200 threads. */
    private static final int MOST_STREAMS = 64;

    private static final Duration EVENT_INTERVAL = Duration.ofMillis(500);
    private static final Duration CANCEL_WAIT = Duration.ofSeconds(5);

    private final Supplier<JobService> engine;
    private final Semaphore streams = new Semaphore(MOST_STREAMS);

    JobRoutes(Supplier<JobService> engine) {
        this.engine = engine;
    }

    void submit(Exchange exchange) throws IOException {
        // A header, since every query parameter is a variable of the job.
        boolean restart = exchange.header("DataX-Restart")
                .filter("true"::equalsIgnoreCase)
                .isPresent();
        JobRequest request = restart ? request(exchange).withRestart() : request(exchange);
        request = request.withMode(exchange.header("DataX-Mode").orElse(request.mode()));
        Optional<String> key = exchange.header("Idempotency-Key");
        if (key.isPresent() && (key.get().isEmpty() || key.get().length() > MOST_KEY_CHARACTERS)) {
            throw new Problem(400, "Idempotency-Key takes 1 to " + MOST_KEY_CHARACTERS + " characters");
        }
        JobService service = engine.get();
        String id = service.submit(key.map(request::withKey).orElse(request));
        JsonObject accepted = new JsonObject();
        accepted.addProperty("id", id);
        exchange.header("Location", "/api/jobs/" + id);
        exchange.sendJson(202, service.status(id).map(run -> run.toJson(true)).orElse(accepted.toString()));
    }

    void check(Exchange exchange, boolean offline) throws IOException {
        JobRun check = engine.get().check(request(exchange), offline);
        JobReport report = check.completion().toCompletableFuture().join();
        if (!report.errors().isEmpty()) {
            throw new Problem(400, report.errors());
        }
        exchange.sendJson(200, report.toJson());
    }

    private static JobRequest request(Exchange exchange) throws IOException {
        return JobRequest.ofText("job.json", exchange.body()).withVariables(exchange.query());
    }

    void list(Exchange exchange) throws IOException {
        int limit = exchange.number("limit", 50, 1, 1000);
        Set<RunState> states = exchange.query("state").map(JobRoutes::states).orElse(EnumSet.allOf(RunState.class));
        List<RunStatus> runs = engine.get().runs(states, exchange.query("before"), limit + 1);
        JsonArray jobs = new JsonArray();
        for (RunStatus run : runs.subList(0, Math.min(limit, runs.size()))) {
            JsonObject brief = JsonParser.parseString(run.toJson(exchange.byAdministrator()))
                    .getAsJsonObject();
            List.of("taskGroups", "timeline", "warnings").forEach(brief::remove);
            jobs.add(brief);
        }
        JsonObject page = new JsonObject();
        page.add("jobs", jobs);
        page.addProperty("next", runs.size() > limit ? runs.get(limit - 1).id() : null);
        exchange.sendJson(200, page.toString());
    }

    private static Set<RunState> states(String names) {
        try {
            return Stream.of(names.toUpperCase(Locale.ROOT).split(","))
                    .map(RunState::valueOf)
                    .collect(Collectors.toSet());
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "state takes some of " + List.of(RunState.values()) + ", parted by commas");
        }
    }

    void show(Exchange exchange) throws IOException {
        exchange.sendJson(200, find(exchange).toJson(exchange.byAdministrator()));
    }

    void follow(Exchange exchange) throws IOException, InterruptedException {
        Optional<RunStatus> run = Optional.of(find(exchange));
        if (!streams.tryAcquire()) {
            throw new Problem(429, MOST_STREAMS + " event streams are open; close one, or ask for the run itself");
        }
        try {
            OutputStream out = exchange.stream("text/event-stream");
            while (run.isPresent()) {
                out.write(("data: " + run.get().toJson(exchange.byAdministrator()) + "\n\n").getBytes(UTF_8));
                out.flush();
                run = run.get().state().isFinal()
                        ? Optional.empty()
                        : engine.get().await(run.get().id(), EVENT_INTERVAL);
            }
        } catch (IOException e) {
            // The client has left.
        } finally {
            streams.release();
        }
    }

    void cancel(Exchange exchange) throws IOException, InterruptedException {
        RunStatus run = find(exchange);
        engine.get()
                .cancel(run.id(), "the job was cancelled by " + exchange.user().name() + " over HTTP");
        run = engine.get().await(run.id(), CANCEL_WAIT).orElse(run);
        if (run.state().isFinal() && run.state() != RunState.KILLED) {
            throw new Problem(409, "run " + run.id() + " has already ended as " + run.state());
        }
        exchange.sendJson(run.state().isFinal() ? 200 : 202, run.toJson(true));
    }

    /** The run of {@code /api/jobs/ID}. */
    RunStatus find(Exchange exchange) {
        String id = exchange.path().get(2);
        return engine.get()
                .status(id)
                .orElseThrow(
                        () -> new Problem(404, "there is no run \"" + id + "\"; old ones drop out of the history"));
    }
}
