package io.dataxosgi.store.s3;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** One job's or task's client of a bucket. It is made when it is needed, and again after it is closed. */
final class Bucket implements Closeable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final Duration LAST_WORD = Duration.ofSeconds(10);
    private static final int NOT_FOUND = 404;

    private final Provider provider;
    private final String name;
    private final Config config;
    private final Context context;
    private @Nullable S3Client client;
    private Context.@Nullable Registration cancel;

    /** The buffer of the last upload, which a task with many files would otherwise grow anew for each. */
    byte[] spare = new byte[0];

    Bucket(Provider provider, String name, Config config, Context context) {
        this.name = name;
        this.provider = provider;
        this.config = config;
        this.context = context;
    }

    String name() {
        return name;
    }

    /** The bytes of an upload's parts. */
    int partSize() {
        return Math.max(5, config.get(BucketStore.PART_SIZE)) << 20;
    }

    @Nullable
    ServerSideEncryption encryption() {
        return config.get(BucketStore.ENCRYPT) ? ServerSideEncryption.AES256 : null;
    }

    String label(String key) {
        return provider.scheme() + "://" + name + "/" + key;
    }

    /** Runs a request, and words its failure. */
    <T> T call(String key, Function<S3Client, T> request) throws IOException {
        if (client == null) {
            client = connect(PATIENCE);
            cancel = context.onCancel(client);
        }
        try {
            return request.apply(client);
        } catch (S3Exception e) {
            throw worded(key, e);
        } catch (SdkException | IllegalStateException e) {
            if (Stream.iterate((Throwable) e, Objects::nonNull, Throwable::getCause)
                    .anyMatch(IOException.class::isInstance)) {
                throw new ConnectionLostException(
                        label(key) + ": " + e.getMessage() + "; check endpoint and pathStyleAccess", e);
            }
            throw new IOException(label(key) + ": " + e.getMessage(), e);
        }
    }

    /** Discards an upload's parts, which would be billed unseen. A cancellation has closed the usual client by now. */
    void abort(String key, String uploadId) {
        boolean interrupted = Thread.interrupted();
        try (S3Client own = connect(LAST_WORD)) {
            own.abortMultipartUpload(abort -> abort.bucket(name)
                    .key(key)
                    .uploadId(uploadId)
                    .overrideConfiguration(call -> call.apiCallTimeout(LAST_WORD)));
        } catch (SdkException e) {
            context.warn("an unfinished upload to " + label("") + " could not be aborted (" + e.getMessage()
                    + "); a lifecycle rule can remove it");
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        try (S3Client closed = client;
                Context.Registration withdrawn = cancel) {
            client = null;
            cancel = null;
        }
    }

    private IOException worded(String key, S3Exception fault) {
        String code = Objects.requireNonNullElse(fault.awsErrorDetails().errorCode(), "");
        if (fault.statusCode() == NOT_FOUND && (code.isEmpty() || code.equals("NoSuchKey"))) {
            return new NoSuchFileException(label(key));
        }
        String answer = label(key) + ": the store says " + (fault.statusCode() + " " + code).strip()
                + Optional.ofNullable(fault.awsErrorDetails().errorMessage())
                        .map(message -> " (" + message + ")")
                        .orElse("");
        if (fault.statusCode() >= 500 || fault.isThrottlingException()) {
            return new ConnectionLostException(answer, fault);
        }
        return new IOException(
                answer
                        + switch (fault.statusCode()) {
                            case 301, 307 -> "; set region or endpoint to the bucket's";
                            case 401, 403 -> "; check accessId, accessKey and the key's rights";
                            case NOT_FOUND -> "; check bucket";
                            default -> "";
                        },
                fault);
    }

    /** Every setting is given, so that none comes from the environment or {@code ~/.aws}, and no other host is asked. */
    private S3Client connect(Duration patience) {
        return S3Client.builder()
                .endpointOverride(provider.url(config))
                .region(Region.of(provider.region(config)))
                .credentialsProvider(credentials())
                .defaultsMode(DefaultsMode.LEGACY)
                .forcePathStyle(provider.usesPathStyle(config))
                // Other stores than Amazon's refuse its newer checksums and the chunks that carry them.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.standardRetryStrategy())
                        .defaultProfileFile(ProfileFile.aggregator().build()))
                .httpClientBuilder(Apache5HttpClient.builder()
                        .socketTimeout(patience)
                        .connectionTimeout(LAST_WORD)
                        .useIdleConnectionReaper(false)
                        .proxyConfiguration(proxy()))
                .build();
    }

    private ProxyConfiguration proxy() {
        ProxyConfiguration.Builder proxy = ProxyConfiguration.builder().useEnvironmentVariableValues(false);
        Provider.filled(config, Provider.PROXY_HOST)
                .ifPresent(host -> proxy.useSystemPropertyValues(false)
                        .endpoint(URI.create("http://" + host + ":" + config.get(Provider.PROXY_PORT)))
                        .username(
                                Provider.filled(config, Provider.PROXY_USERNAME).orElse(null))
                        .password(config.find(Provider.PROXY_PASSWORD).orElse(null)));
        return proxy.build();
    }

    private AwsCredentialsProvider credentials() {
        if (provider.usesDefaultCredentials(config)) {
            return DefaultCredentialsProvider.builder().build();
        }
        String id = config.get(Provider.ACCESS_ID).strip();
        String secret = config.get(Provider.ACCESS_KEY).strip();
        Optional<String> token = Provider.filled(config, Provider.SESSION_TOKEN);
        return StaticCredentialsProvider.create(
                token.isPresent()
                        ? AwsSessionCredentials.create(id, secret, token.get())
                        : AwsBasicCredentials.create(id, secret));
    }
}
