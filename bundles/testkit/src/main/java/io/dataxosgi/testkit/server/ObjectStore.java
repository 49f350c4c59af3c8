package io.dataxosgi.testkit.server;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** SeaweedFS on loopback, with the API of S3 and one bucket. Closing it, or the end of the JVM, stops and deletes it. */
public final class ObjectStore implements AutoCloseable {
    public static final String ACCESS_ID = "datax";
    public static final String ACCESS_KEY = "seaweed-secret-4711";

    public static final String BUCKET = "lake";

    private static final List<String> SERVICES = List.of("s3", "master", "volume", "filer");
    private static final String OPTIONS = """
            server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1
            -s3 -s3.ip.bind=127.0.0.1 -s3.config=users.json -s3.port.iceberg=0 -s3.localSocket=s3.sock
            -filer.localSocket=filer.sock
            -master.telemetry=false -master.raftHashicorp -master.volumeSizeLimitMB=256
            -volume.max=100 -volume.minFreeSpace=100MiB""";

    private final int port;
    private final ServerProcess process;

    private ObjectStore() throws IOException {
        Programs programs = Programs.besideOrFetched(
                Programs.onMachine("weed"), "seaweedfs", "SeaweedFS is not installed, and micromamba cannot fetch it");
        Path folder = Files.createTempDirectory("datax-seaweedfs-");
        Files.writeString(folder.resolve("users.json"), """
                {"identities": [{"name": "datax", "actions": ["Admin", "Read", "Write", "List", "Tagging"],
                  "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}""".formatted(ACCESS_ID, ACCESS_KEY));
        List<String> command = programs.command("weed", OPTIONS);
        command.addAll(0, List.of("env", "WEED_S3_SSE_KEY=only-for-tests"));
        List<Integer> ports = unusedPorts(2 * SERVICES.size());
        for (int index = 0; index < SERVICES.size(); index++) {
            command.add("-" + SERVICES.get(index) + ".port=" + ports.get(2 * index));
            command.add("-" + SERVICES.get(index) + ".port.grpc=" + ports.get(2 * index + 1));
        }
        port = ports.get(0);
        process = new ServerProcess("KILL", "Start Seaweed S3 API Server", folder, command);
        // The filer takes a file only once a volume server has reported, and makes the bucket's folder for it.
        await().atMost(Duration.ofMinutes(3))
                .pollInSameThread()
                .ignoreExceptions()
                .until(() -> status("PUT", ports.get(6), "/buckets/" + BUCKET + "/ready") == 201
                        && status("GET", port, "/status") == 200);
    }

    private static int status(String method, int port, String path) throws IOException {
        HttpURLConnection request = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
        try {
            request.setRequestMethod(method);
            request.setReadTimeout(30_000);
            if (method.equals("PUT")) {
                request.setDoOutput(true);
                request.getOutputStream().write(new byte[4096]);
            }
            return request.getResponseCode();
        } finally {
            request.disconnect();
        }
    }

    public static ObjectStore start() throws IOException {
        return new ObjectStore();
    }

    /** Skips the test if the program cannot be had, or fails it under {@code CI=true}. */
    public static ObjectStore startOrSkip() throws IOException {
        try {
            return start();
        } catch (MissingServerException e) {
            throw e.skippingTests();
        }
    }

    public int port() {
        return port;
    }

    public String endpoint() {
        return "http://127.0.0.1:" + port;
    }

    @Override
    public void close() throws IOException {
        process.close();
    }

    /** Below the range from which the kernel hands ports out, so none is taken while the services start one by one. */
    private static List<Integer> unusedPorts(int count) {
        return new Random()
                .ints(20_000, 30_000)
                .distinct()
                .filter(ObjectStore::isUnused)
                .limit(count)
                .boxed()
                .toList();
    }

    private static boolean isUnused(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
