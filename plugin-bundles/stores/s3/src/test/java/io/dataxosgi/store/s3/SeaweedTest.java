package io.dataxosgi.store.s3;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.kit.file.CsvStoreContract;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import io.dataxosgi.testkit.contract.Interruption;
import io.dataxosgi.testkit.server.ObjectStore;
import io.dataxosgi.testkit.server.RefusingPort;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class SeaweedTest implements CsvStoreContract {
    private static final String BUCKET = ObjectStore.BUCKET;
    private static final List<List<Object>> TWELVE_MEGABYTES = LongStream.range(0, 1200)
            .mapToObj(id -> row(id, ("x" + id % 10).repeat(5000)))
            .toList();

    private ObjectStore store;
    private S3Client client;
    private TestEngine engine;
    private Path work;

    @BeforeAll
    void startStore() throws IOException {
        store = ObjectStore.startOrSkip();
        client = S3Client.builder()
                .endpointOverride(URI.create(store.endpoint()))
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.LEGACY)
                .credentialsProvider(StaticCredentialsProvider.create(
                        AwsBasicCredentials.create(ObjectStore.ACCESS_ID, ObjectStore.ACCESS_KEY)))
                .forcePathStyle(true)
                .build();
    }

    @AfterAll
    void stopStore() throws IOException {
        try (ObjectStore stopped = store;
                S3Client closed = client) {
            client = null;
        }
    }

    @BeforeEach
    void startEngine(@TempDir Path folder) {
        work = folder;
        engine = new TestEngine(folder)
                .with("s3", new BucketStore.S3())
                .with("oss", new BucketStore.Oss())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("jsonl", new JsonFormat.Lines())
                .with("file", new LocalStore())
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("s3reader", new ObjectReader.S3())
                .with("s3writer", new ObjectWriter.S3())
                .with("ossreader", new ObjectReader.Oss())
                .with("osswriter", new ObjectWriter.Oss());
    }

    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public String connector() {
        return "s3";
    }

    private String login() {
        return "'endpoint': '" + store.endpoint() + "', 'bucket': '" + BUCKET + "', 'accessId': '"
                + ObjectStore.ACCESS_ID + "', 'accessKey': '" + ObjectStore.ACCESS_KEY + "'";
    }

    @Override
    public String from(String folder) {
        return login() + ", 'object': '" + folder + "/'";
    }

    @Override
    public String to(String folder) {
        return login() + ", 'object': '" + folder + "/part', 'fileFormat': 'csv', 'blockSizeInMB': 5";
    }

    @Override
    public List<String> names(String folder) {
        return client.listObjectsV2Paginator(list -> list.bucket(BUCKET).prefix(folder + "/")).contents().stream()
                .map(object -> object.key().substring(folder.length() + 1))
                .toList();
    }

    private void put(String key, String content) {
        client.putObject(put -> put.bucket(BUCKET).key(key), RequestBody.fromString(content));
    }

    private List<MultipartUpload> uploads() {
        return client.listMultipartUploads(list -> list.bucket(BUCKET)).uploads();
    }

    @Test
    void largeObjectGoesUpAndIsCopiedInParts() {
        engine.with("s3", new BucketStore(Provider.S3, 5 << 20));

        engine.write("s3writer", "{" + to("large") + ", 'writeMode': 'append'}", TWELVE_MEGABYTES)
                .assertSucceeded();

        assertThat(names("large")).hasSize(1);
        assertThat(client.headObject(head -> head.bucket(BUCKET)
                                .key("large/" + names("large").get(0)))
                        .eTag())
                .contains("-3");
        assertThat(engine.read(
                                "s3reader",
                                "{" + from("large") + ", 'column': [{'index': 0, 'type': 'long'}, {'index': 1}]}")
                        .rows())
                .isEqualTo(TWELVE_MEGABYTES);
    }

    @ParameterizedTest
    @EnumSource
    void uploadIsAbortedWhenItsJobEndsEarly(Interruption mishap) {
        CompletableFuture<TestRun> run = new CompletableFuture<>();
        AtomicBoolean begun = new AtomicBoolean();
        Tripwire tripwire = new Tripwire();
        tripwire.at(1000, () -> {
            // A part is listed only once the writer knows its upload.
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> uploads().stream()
                            .anyMatch(upload -> !client.listParts(list -> list.bucket(BUCKET)
                                            .key(upload.key())
                                            .uploadId(upload.uploadId()))
                                    .parts()
                                    .isEmpty()));
            begun.set(true);
            if (mishap == Interruption.CANCELLATION) {
                run.join().cancel();
            }
            throw new JobException("tripped");
        });

        run.complete(engine.with("tripwire", tripwire)
                .start(TestJob.fromRows(TWELVE_MEGABYTES)
                        .through("tripwire", "{}")
                        .to("s3writer", "{" + to("aborted") + ", 'writeMode': 'append'}")));
        run.join().await();

        assertThat(begun).isTrue();
        assertThat(uploads()).isEmpty();
        assertThat(names("aborted")).isEmpty();
    }

    @Test
    void listingGoesOnPastAThousandKeys() {
        IntStream.range(0, 1003)
                .parallel()
                .forEach(n -> put("many/" + (10_000 + n) + (n == 0 || n > 1000 ? ".csv" : ".log"), n + "\n"));

        assertThat(engine.read("s3reader", "{" + login() + ", 'object': 'many/*.csv'}")
                        .assertSucceeded()
                        .rows())
                .containsExactly(row("0"), row("1001"), row("1002"));
        put("many/part", "");
        assertThat(engine.write("s3writer", "{" + to("many") + ", 'writeMode': 'nonConflict'}", List.of(row(1L)))
                        .error())
                .contains("many/part exists");
    }

    @Test
    void ossTakesTheKeysAndMakesTheNamesOfDataX() {
        put("北 a+b/orders_old.csv", "kept");
        String parameter = "{" + login()
                + ", 'object': '北 a+b/orders', 'suffix': 'jsonl', 'fileFormat': 'jsonl', 'header': ['n'], 'encrypt': true, 'writeMode': 'truncate'}";
        engine.write("osswriter", parameter, List.of(row(1L))).assertSucceeded();
        engine.write("osswriter", parameter, List.of(row(2L))).assertSucceeded();

        assertThat(names("北 a+b"))
                .hasSize(2)
                .contains("orders_old.csv")
                .anyMatch(name -> name.matches("orders__[0-9a-f]{32}\\.jsonl"));
        assertThat(engine.read(
                                "ossreader",
                                "{" + login()
                                        + ", 'object': ['北 a+b/orders__*'], 'fileFormat': 'jsonl', 'column': ['n']}")
                        .rows())
                .containsExactly(row(2L));

        engine.run(
                        TestJob.fromRows(List.of(row(1L), row(2L)))
                                .channels(2)
                                .to(
                                        "osswriter",
                                        "{" + login()
                                                + ", 'object': 'one/all.csv', 'writeSingleObject': true, 'writeMode': 'truncate'}"))
                .assertSucceeded();
        assertThat(names("one")).containsExactly("all.csv");
    }

    @Test
    void taskWithNoRowsMakesNoObjectIfTheJobSaysSo() {
        String parameter = "{" + to("sparse") + ", 'writeMode': 'truncate', 'generateEmptyFile': false}";

        engine.run(TestJob.fromRows(List.of(row(1L))).channels(3).to("osswriter", parameter))
                .assertSucceeded();
        assertThat(names("sparse")).hasSize(1);

        engine.write("osswriter", parameter, List.of()).assertSucceeded();
        assertThat(names("sparse")).isEmpty();
    }

    /** The store also answers requests that are worded for a proxy. */
    @Test
    void requestsGoOnlyToTheJobsProxy() throws IOException {
        put("proxied/a", "1\n");
        try (RefusingPort endpoint = new RefusingPort()) {
            String members = from("proxied").replace(store.endpoint(), "http://127.0.0.1:" + endpoint.port());

            TestRun run = engine.read(
                    "ossreader", "{" + members + ", 'proxyHost': '127.0.0.1', 'proxyPort': " + store.port() + "}");

            assertThat(run.assertSucceeded().rows()).containsExactly(row("1"));
            assertThat(endpoint.connections()).isZero();
        }
    }

    @Test
    void regionAloneGivesAmazonsEndpoint() {
        assertThat(Provider.S3.url(ObjectConfig.of("job", Map.of("region", "cn-north-1"))))
                .hasToString("https://s3.cn-north-1.amazonaws.com.cn");
    }

    @Test
    void ossTakesItsRegionFromItsEndpoint() {
        Config config = ObjectConfig.of("job", Map.of("endpoint", "oss-cn-hangzhou-internal.aliyuncs.com"));
        assertThat(Provider.OSS.region(config)).isEqualTo("cn-hangzhou");
        assertThat(Provider.OSS.endpoint(config).orElseThrow()).hasScheme("https");
        assertThat(Provider.OSS.usesPathStyle(config)).isFalse();
    }

    @Test
    void mistakesAreNamedAndTheKeyIsNot() {
        String missing = login() + ", 'object': 'absent.csv'";
        assertThat(engine.read("s3reader", "{" + missing + "}").error())
                .contains("s3://lake/absent.csv: no such object");
        assertThat(engine.read("ossreader", "{" + missing + ", 'successOnNoObject': true}")
                        .assertSucceeded()
                        .rows())
                .isEmpty();
        assertThat(engine.read("ossreader", "{" + missing.replace(BUCKET, "pond") + ", 'successOnNoObject': true}")
                        .error())
                .contains("check bucket");

        TestRun refused = engine.read("s3reader", "{" + missing.replace(ObjectStore.ACCESS_KEY, "wrong-guess-1") + "}");
        assertThat(refused.error()).contains("403", "check accessId");
        assertThat(refused.logText()).doesNotContain("wrong-guess-1");

        String keyless = "{'endpoint': '" + store.endpoint() + "', 'bucket': 'lake', 'object': 'a'}";
        assertThat(engine.check(TestJob.from("s3reader", keyless), true).error())
                .contains("defaultCredentials");
    }

    @Test
    void copyReplacesJustThePartitionsThatItWrites() throws IOException {
        String lake = "s3://" + ObjectStore.ACCESS_ID + ":" + ObjectStore.ACCESS_KEY + "@" + BUCKET + "/partitioned";
        for (String rows : List.of("1,a b\n2,c/d", "3,a b")) {
            Files.writeString(work.resolve("in.csv"), "id,k\n" + rows + "\n");
            Map<String, String> options = Map.of(
                    "endpoint", store.endpoint(), "partition-by", "k", "format", "jsonl", "replace-partitions", "yes");
            assertThat(engine.copy("in.csv", lake, options, Endpoint.Existing.REPLACE)
                            .assertSucceeded()
                            .logText())
                    .doesNotContain(ObjectStore.ACCESS_KEY);
        }

        engine.copy(lake, "out.csv", Map.of("endpoint", store.endpoint()), Endpoint.Existing.REFUSE)
                .assertSucceeded();

        assertThat(work.resolve("out.csv")).hasContent("id,k\n3,a b\n2,c/d");
    }
}
