package io.dataxosgi.testkit;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.WatermarkEdit;
import io.dataxosgi.communicator.StandaloneCommunicator;
import io.dataxosgi.engine.Engine;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Plugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The real engine without OSGi, for the tests of a plugin.
 *
 * <pre>{@code
 * TestEngine engine = new TestEngine(folder).with("myreader", new MyReader()).with("mywriter", new MyWriter());
 * engine.write("mywriter", "{'path': 'out'}", List.of(TestEngine.row(1L, "a", null))).assertSucceeded();
 * assertThat(engine.read("myreader", "{'path': 'out'}").assertSucceeded().rows()).hasSize(1);
 * }</pre>
 *
 * <p>Job files may use single quotes, which keeps Java strings readable.
 */
public final class TestEngine {
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    private final Path folder;
    private Path state;
    private final Map<String, Plugin> plugins = new LinkedHashMap<>();
    private final List<Object> addOns = new ArrayList<>(List.of(new StandaloneCommunicator()));

    /** Creates an engine whose jobs have the given working folder. Their logs go to a hidden folder in it. */
    public TestEngine(Path folder) {
        this.folder = folder;
        this.state = folder.resolve(".datax");
    }

    /** Registers a plugin. */
    public TestEngine with(String name, Plugin plugin) {
        plugins.put(name, plugin);
        return this;
    }

    /** Registers a hook, reporter, communicator or {@code JdbcDriver}, ranked above those before it. */
    public TestEngine with(Object addOn) {
        addOns.add(0, addOn);
        return this;
    }

    /** An engine with the same plugins and working folder, whose state is somewhere else. */
    public TestEngine withStateIn(Path other) {
        TestEngine copy = new TestEngine(folder);
        copy.plugins.putAll(plugins);
        copy.state = other;
        return copy;
    }

    /** Starts with a copy of what an earlier release left in its state folder, to test that it can still be resumed. */
    public TestEngine withStateFrom(Path sample) throws IOException {
        try (Stream<Path> files = Files.walk(sample)) {
            for (Path file : files.toList()) {
                Files.copy(file, state.resolve(sample.relativize(file)));
            }
        }
        return this;
    }

    /** A row that may hold nulls. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    /** A string, list or map as JSON, to put into a job. */
    public static String json(Object value) {
        return GSON.toJson(value);
    }

    /** Runs a reader into memory, on one channel; the rows are in {@link TestRun#rows}. */
    public TestRun read(String reader, String parameter) {
        return run(TestJob.from(reader, parameter));
    }

    /** Runs rows from memory into a writer, on one channel. */
    public TestRun write(String writer, String parameter, List<? extends List<?>> rows) {
        return run(TestJob.fromRows(rows).to(writer, parameter));
    }

    /** Runs a job to its end. */
    public TestRun run(TestJob job) {
        return start(job).await();
    }

    /** Starts a job, to be cancelled or awaited. */
    public TestRun start(TestJob job) {
        return ask(job, JobService::run);
    }

    /** Starts a job, with more in the request than the job. */
    public TestRun start(TestJob job, UnaryOperator<JobRequest> options) {
        return start(options.apply(JobRequest.ofText("job.json", job.text())), job.rows(), JobService::run);
    }

    /** Runs a whole job file to its end. */
    public TestRun run(JobRequest request) {
        return start(request, List.of(), JobService::run).await();
    }

    /** Runs a job to its end, with more in the request than the job. */
    public TestRun run(TestJob job, UnaryOperator<JobRequest> options) {
        return start(job, options).await();
    }

    /** Compares a job's source with its target, as the verify command does. */
    public TestRun verify(TestJob job) {
        return ask(job, JobService::verify).await();
    }

    /** Mends a job's target, as {@code verify --repair} does. */
    public TestRun repair(TestJob job, boolean onlyPlan) {
        return ask(job, (engine, request) -> engine.repair(request, onlyPlan)).await();
    }

    /** Shows or changes a job's watermarks, as the watermark command does. They are in the report's notes. */
    public TestRun watermarks(TestJob job, WatermarkEdit edit) {
        return ask(job, (engine, request) -> engine.watermarks(request, edit)).await();
    }

    /** Runs what the copy command would. */
    public TestRun copy(String from, String to, Map<String, String> options, Endpoint.Existing existing) {
        CopyRequest copy = new CopyRequest(from, to, options, existing, folder);
        return start(
                        JobRequest.at("copy"),
                        List.of(),
                        (engine, request) -> engine.run(request.withText(engine.copyJob(copy))))
                .await();
    }

    /** Checks a job, as the check command does. */
    public TestRun check(TestJob job, boolean offline) {
        return ask(job, (engine, request) -> engine.check(request, offline)).await();
    }

    /** The engine itself, for a test of its queue or its history. */
    public Engine open() {
        return new Engine(new PlainServices(plugins, addOns), new Folders(folder, folder.resolve(".datax")));
    }

    private TestRun ask(TestJob job, BiFunction<JobService, JobRequest, JobRun> how) {
        return start(JobRequest.ofText("job.json", job.text()), job.rows(), how);
    }

    private TestRun start(
            JobRequest request, List<? extends List<?>> rows, BiFunction<JobService, JobRequest, JobRun> how) {
        MemoryWriter sink = new MemoryWriter();
        Map<String, Plugin> all = new LinkedHashMap<>(plugins);
        all.put(TestJob.MEMORY_READER, new MemoryReader(rows));
        all.put(TestJob.MEMORY_WRITER, sink);
        Engine engine = new Engine(new PlainServices(all, addOns), new Folders(folder, state));
        return new TestRun(
                sink,
                listener ->
                        how.apply(engine, request.withWorkingDirectory(folder).withListener(listener)));
    }
}
