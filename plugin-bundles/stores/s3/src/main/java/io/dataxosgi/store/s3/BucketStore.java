package io.dataxosgi.store.s3;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The objects of buckets. The authority of a URI is the bucket. */
public class BucketStore implements FileStore {
    static final Parameter<Integer> PART_SIZE = Parameter.integer(
                    "blockSizeInMB",
                    "The size of an upload's parts, of which each channel holds one in memory. Below 5, it is 5.",
                    1,
                    1024)
            .orElse(10);
    static final Parameter<Boolean> ENCRYPT = Parameter.flag(
                    "encrypt", "Whether to ask the store to encrypt with its own keys (AES256).")
            .orElse(false);

    /** The most that OSS copies in one request is 1 GB, and a slow store must answer within the client's patience. */
    private static final long LARGEST_COPY = 1 << 29;

    private final Provider provider;
    private final long largestCopy;

    BucketStore(Provider provider, long largestCopy) {
        this.provider = provider;
        this.largestCopy = largestCopy;
    }

    /** Amazon S3, or a store with its API. */
    @Component(service = FileStore.class)
    @DataxPlugin("s3")
    public static final class S3 extends BucketStore {
        public S3() {
            super(Provider.S3, LARGEST_COPY);
        }
    }

    /** Alibaba Cloud OSS. */
    @Component(service = FileStore.class)
    @DataxPlugin("oss")
    public static final class Oss extends BucketStore {
        public Oss() {
            super(Provider.OSS, LARGEST_COPY);
        }
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Objects in " + provider.title() + ", at " + provider.scheme() + "://bucket/key.")
                .with(provider.parameters().stream()
                        .filter(key -> !key.equals(Provider.BUCKET))
                        .toList())
                .with(Provider.PROXY)
                .with(List.of(PART_SIZE, ENCRYPT));
    }

    @Override
    public void validate(Config config, Validation validation) {
        provider.validate(config, validation);
    }

    /** The key is the URL's user and password, or is in the variables that the store's own tools read. */
    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        String prefix = provider == Provider.S3 ? "AWS_" : "OSS_";
        Map<String, Object> keys = new LinkedHashMap<>();
        endpoint.user()
                .or(() -> endpoint.variable(prefix + "ACCESS_KEY_ID"))
                .ifPresent(id -> keys.put(Provider.ACCESS_ID.name(), id));
        String secret = provider == Provider.S3 ? "AWS_SECRET_ACCESS_KEY" : "OSS_ACCESS_KEY_SECRET";
        (endpoint.user().isPresent()
                        ? endpoint.password(secret)
                        : endpoint.variable(secret).or(endpoint::password))
                .ifPresent(key -> keys.put(Provider.ACCESS_KEY.name(), key));
        if (endpoint.user().isEmpty()) {
            endpoint.variable(prefix + "SESSION_TOKEN")
                    .ifPresent(token -> keys.put(Provider.SESSION_TOKEN.name(), token));
        }
        endpoint.option("endpoint")
                .or(() -> Stream.of("ENDPOINT_URL_S3", "ENDPOINT_URL", "ENDPOINT")
                        .flatMap(name -> endpoint.variable(prefix + name).stream())
                        .findFirst())
                .ifPresent(url -> keys.put(Provider.ENDPOINT.name(), url));
        endpoint.variable(prefix + "REGION")
                .or(() -> endpoint.variable(prefix + "DEFAULT_REGION"))
                .ifPresent(region -> keys.put("region", region));
        Config config = endpoint.config(keys);
        if (!provider.usesDefaultCredentials(config)
                && !(config.has(Provider.ACCESS_ID) && config.has(Provider.ACCESS_KEY))) {
            throw new JobException(endpoint.location() + " needs a key; set " + prefix + "ACCESS_KEY_ID and " + secret
                    + ", or put ID@ before the bucket and give the secret as a password");
        }
        if (provider == Provider.OSS && !config.has(Provider.ENDPOINT)) {
            throw new JobException(
                    endpoint.location() + " needs --endpoint, such as https://oss-cn-hangzhou.aliyuncs.com");
        }
        return keys;
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        return new BucketClient(
                new Bucket(provider, authority.isEmpty() ? config.get(Provider.BUCKET) : authority, config, context),
                largestCopy);
    }
}
