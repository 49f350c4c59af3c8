package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFileTest {
    private static final Parameter<String> TABLE =
            Parameter.text("table", "The table to read.").required();
    private static final Parameter<String> WHERE = Parameter.text("where", "A filter.");
    private static final Parameter<String> PIN =
            Parameter.text("pin", "Opens the source.").secret();
    private static final Parameter<Integer> FETCH =
            Parameter.integer("fetchSize", "Rows at once.", 1, 9999).orElse(10);
    private static final Parameter<List<String>> URLS =
            Parameter.text("urls", "Servers.").alias("url").list().orElse(List.of());

    @TempDir
    Path folder;

    private TestEngine engine;

    /** Sends its own parameters as a row, or fails with them. */
    @BeforeEach
    void createEngine() {
        engine = new TestEngine(folder).with("tablereader", new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Echoes its parameters.", TABLE, WHERE, PIN, FETCH, URLS);
            }

            @Override
            public Task task(Config config, State split, TaskContext context) throws IOException {
                if (config.has(PIN)) {
                    context.warn("trying " + config.get(PIN));
                    throw new IOException("refused " + config.get(PIN) + " at " + config.get(URLS));
                }
                return out -> {
                    Stream.of(
                                    config.get(TABLE),
                                    config.get(FETCH),
                                    config.get(URLS).toString())
                            .forEach(out::add);
                    out.send();
                };
            }
        });
    }

    @Test
    void valuesAreCoercedThroughTheirText() {
        assertThat(engine.read("tablereader", "{'table': 007, 'fetchSize': '25', 'url': 'a', 'where': null}")
                        .assertSucceeded()
                        .rows())
                .containsExactly(List.of("007", 25L, "[a]"));
    }

    @Test
    void everyMistakeIsListedInOnePassWithItsPlace() {
        TestJob job = TestJob.from("tablereader", "{'fetchSize': 3.0,\n'urls': ['a', {}]}")
                .to("memorywritter", "{}")
                .setting("'errorLimit': {'percentage': 2}")
                .top("'common': {'column': {'timeZone': 'UTC+8'}}");

        assertThat(engine.check(job, true).report().errors())
                .containsExactlyInAnyOrder(
                        "job.json:2: reader.parameter: \"table\" is missing; add it. The table to read.",
                        "job.json:2: reader.parameter.fetchSize: expected a whole number, but found \"3.0\"",
                        "job.json:3: reader.parameter.urls[1]: expected a single value, but found an object",
                        "job.json:4: writer.name: there is no writer \"memorywritter\" (did you mean \"memorywriter\"?);"
                                + " use one of memorywriter, or put its bundle into deploy/. Jars built for DataX do not load; they must be rebuilt as bundles",
                        "job.json:6: job.setting.errorLimit.percentage: expected a number from 0.0 to 1.0, but found \"2\"",
                        "job.json:6: common.column.timeZone: unknown zone \"UTC+8\"; write it like GMT+8, UTC or Asia/Shanghai");
    }

    @Test
    void unknownKeyWarnsWithTheKeyMeantAndFailsUnderStrict() {
        TestJob job =
                TestJob.from("tablereader", "{'table': 't', 'fetchsize': 5}").setting("'colour': {}");

        assertThat(engine.run(job).assertSucceeded().report().warnings().keySet())
                .containsExactlyInAnyOrder(
                        "job.json:2: reader.parameter: unknown key \"fetchsize\" (did you mean \"fetchSize\"?)",
                        "job.json:5: job.setting: unknown key \"colour\", which is ignored");
        assertThat(engine.run(job.setting("'strict': true")).error()).contains("\"fetchsize\"", "strict");
    }

    @Test
    void objectInPlaceOfATextIsItsJsonText() {
        TestRun run = engine.read("tablereader", "{'table': {a: [1.50, '<']}}");
        assertThat(run.assertSucceeded().rows().get(0).get(0)).isEqualTo("{\"a\":[1.50,\"<\"]}");
        assertThat(run.shown()).asString().contains("read as its JSON text");
    }

    @ParameterizedTest
    @CsvSource({"drdsreader, use mysqlreader", "kingbaseesreader, use rdbmsreader", "otsreader, use txtfilereader"})
    void pluginOfDataxThatIsMissingIsNamedWithItsSubstitute(String name, String advice) {
        assertThat(engine.check(TestJob.from(name, "{}"), true).error()).contains(name + " is a DataX plugin", advice);
    }

    @Test
    void offlineCheckOnlyWarnsOfUnsetVariablesWhereverTheyStand() {
        TestJob job = TestJob.from("tablereader", "{'table': ${t}, 'fetchSize': '$n', 'urls': [${urls}], ${more}}")
                .to("${writer}", "{}")
                .speed("${speed}")
                .setting("'strict': true, 'errorLimit': {'record': ${most}00, 'percentage': '${env:DATAX_UNSET}'}")
                .top("'common': {'column': {'timeZone': '${zone}'}}");
        assertThat(engine.check(job, true).assertSucceeded().shown())
                .asString()
                .contains("${t} is not set", "$n is not set");
        assertThat(engine.check(job.setting("'dryRun': 'perhaps'"), true)
                        .report()
                        .errors())
                .singleElement()
                .asString()
                .contains("dryRun");
        assertThat(engine.check(job, false).error()).contains("${env:DATAX_UNSET} is not set");
    }

    @Test
    void pluginChecksTheRestOfItsParametersWhenOneHasTheWrongType() {
        engine.with("pickyreader", new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Refuses every filter.", WHERE, FETCH);
            }

            @Override
            public void validate(Config config, Validation validation) {
                validation.error(config.place(WHERE), "no filter fits " + config.get(FETCH));
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return out -> {};
            }
        });
        assertThat(engine.check(TestJob.from("pickyreader", "{'fetchSize': 'x', 'where': 'y'}"), true)
                        .error())
                .contains("expected a whole number", "no filter fits 10");
    }

    @Test
    void checkNamesTheFaultsOfBothSidesWhereARunStopsAtTheFirst() {
        engine.with("gonereader", unreachable(Reader.class)).with("gonewriter", unreachable(Writer.class));
        TestJob job = TestJob.from("gonereader", "{}").to("gonewriter", "{}");
        assertThat(engine.check(job, false).report().errors()).containsExactly("Reader is gone", "Writer is gone");
        assertThat(engine.run(job).report().errors()).containsExactly("Reader is gone");
    }

    private static <T> T unreachable(Class<T> kind) {
        InvocationHandler handler = (plugin, method, arguments) -> switch (method.getName()) {
            case "spec" -> PluginSpec.of("Cannot connect.");
            case "job" -> throw new JobException(kind.getSimpleName() + " is gone");
            default -> InvocationHandler.invokeDefault(plugin, method, arguments);
        };
        return kind.cast(Proxy.newProxyInstance(kind.getClassLoader(), new Class<?>[] {kind}, handler));
    }

    @Test
    void dateVariablesGoByTheZoneOfTheJob() {
        TestJob job = TestJob.from("tablereader", "{'table': '${date:today:XXX}'}")
                .top("'common': {'column': {'timeZone': 'Asia/Kolkata'}}");
        assertThat(engine.run(job).assertSucceeded().rows().get(0).get(0)).isEqualTo("+05:30");
    }

    @Test
    void secretFromAFileIsMasked() throws IOException {
        Files.writeString(folder.resolve("pin.txt"), "hun'ter\\2\n");
        TestRun run = engine.read("tablereader", "{'table': 't', 'pin': '${file:pin.txt}'}");
        assertThat(run.error()).endsWith("refused **** at []");
    }

    @Test
    void bytesThatAreNotUtf8DoHarmOnlyOutsideComments() throws IOException {
        Charset gbk = Charset.forName("GBK");
        Path file = folder.resolve("job.json");
        Files.writeString(
                file, TestJob.from("tablereader", "{'table': /* 订单 */ 't'}").text(), gbk);
        engine.run(JobRequest.at("job.json")).assertSucceeded();
        Files.writeString(file, TestJob.from("tablereader", "{'table': '订单'}").text(), gbk);
        assertThat(engine.run(JobRequest.at("job.json")).error()).matches("job.json:2:\\d+: not UTF-8 text.*");
    }

    @Test
    void guaranteeThatTheEngineCannotGiveIsRefused() {
        assertThat(engine.run(TestJob.fromRows(List.of()).setting("'guarantee': 'atomic'"))
                        .error())
                .contains("job.setting.guarantee");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                       | job.json:1: "job" is missing
            {'job': []}                              | job.json:1: job: expected an object
            {'job': {'content': []}}                 | job.json:1: job.content: must not be empty
            {'job': {'content': [{'reader': 'x'}]}}  | job.json:1: reader: expected an object
            {'job': {'content': {'reader': {}}}}     | job.json:1: reader: "name" is missing
            """)
    void brokenOutlineIsNamed(String text, String message) {
        assertThat(engine.run(JobRequest.ofText("job.json", text)).error()).startsWith(message);
    }

    @Test
    void fileThatIsNoJobFileIsNamedWithItsCause() throws IOException {
        Files.writeString(folder.resolve("wide.json"), "{}", StandardCharsets.UTF_16);
        Files.write(folder.resolve("huge.json"), new byte[(8 << 20) + 1]);

        assertThat(engine.run(JobRequest.at("gone.json")).error())
                .startsWith(folder.resolve("gone.json") + ": no such file");
        assertThat(engine.run(JobRequest.at(".")).error()).contains("is a folder");
        assertThat(engine.run(JobRequest.at("wide.json")).error()).contains("save the file as UTF-8");
        assertThat(engine.run(JobRequest.at("huge.json")).error()).contains("8 MB");
    }

    @Test
    void jobAtAUrlTakesVariablesAndOverridesTheSiteSettings() throws IOException {
        Files.createDirectories(folder.resolve("etc"));
        Files.writeString(
                folder.resolve("etc/core.json"),
                "{'common': {'column': {'timeZone': 'UTC'}}, 'core': {'container': {'trace': {'enable': true}}}}");
        Path file = Files.writeString(
                folder.resolve("my job.json"),
                TestJob.from("tablereader", "{'table': 't_$day', 'fetchSize': ${n}}")
                        .top("'common': {'column': {'timeZone': 'Asia/Tokyo'}}")
                        .text());

        TestRun run = engine.run(JobRequest.at(file.toUri().toString()).withVariables(Map.of("day", "0310", "n", "5")));

        assertThat(run.assertSucceeded().rows()).containsExactly(List.of("t_0310", 5L, "[]"));
        assertThat(run.report().started().getZone()).isEqualTo(ZoneId.of("Asia/Tokyo"));
        assertThat(run.report().trace()).isNotEmpty();
    }

    @Test
    void secretsReachNeitherTheUserNorTheLogNorTheReport() {
        TestRun run = engine.read(
                "tablereader", "{'table': 't', 'pin': 'hunter2', 'url': 'jdbc:x://h/d?password=swordfish'}");

        assertThat(run.error()).endsWith("refused **** at [jdbc:x://h/d?password=****]");
        assertThat(run.shown() + run.logText() + run.report().toJson())
                .contains("trying ****")
                .doesNotContain("hunter2", "swordfish");
    }

    @Test
    void modeWithoutACommunicatorFailsAndStillReachesReporters() {
        List<RunState> states = new CopyOnWriteArrayList<>();
        engine.with((Reporter) totals -> states.add(totals.state()));

        assertThat(engine.run(JobRequest.ofText("job.json", "{}").withMode("distribute"))
                        .error())
                .startsWith("--mode distribute");
        assertThat(states).containsExactly(RunState.FAILED);
    }
}
