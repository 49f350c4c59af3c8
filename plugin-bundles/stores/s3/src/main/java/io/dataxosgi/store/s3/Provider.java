package io.dataxosgi.store.s3;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.endpoints.S3EndpointProvider;

/** The stores that have plugins of their own. They speak one protocol, and differ in their defaults. */
enum Provider {
    S3("Amazon S3 or a store with its API"),
    OSS("Alibaba Cloud OSS");

    static final Parameter<String> BUCKET =
            Parameter.text("bucket", "The bucket.").location().required();
    static final Parameter<String> ACCESS_ID =
            Parameter.text("accessId", "The id of the access key.").alias("accessKeyId");
    static final Parameter<String> ACCESS_KEY = Parameter.text("accessKey", "The secret of the access key.")
            .alias("secretAccessKey")
            .secret();
    static final Parameter<String> SESSION_TOKEN =
            Parameter.text("sessionToken", "The token of a temporary key.").secret();
    static final Parameter<String> ENDPOINT = Parameter.text(
                    "endpoint",
                    "The store's URL, without the bucket. Without a scheme, https. For Amazon's own, leave it out.")
            .location();
    private static final Parameter<String> REGION =
            Parameter.text("region", "The bucket's region. By default us-east-1, or for OSS the one in endpoint.");
    private static final Parameter<Boolean> PATH_STYLE = Parameter.flag(
            "pathStyleAccess",
            "Whether the bucket goes in the path, and not in the host's name. By default only for s3 with an endpoint.");
    private static final Parameter<Boolean> DEFAULT_CREDENTIALS = Parameter.flag(
                    "defaultCredentials",
                    "Whether to look for a key as Amazon's tools do: in the environment, ~/.aws and the machine's role.")
            .orElse(false);

    static final Parameter<String> PROXY_HOST = Parameter.text("proxyHost", "An HTTP proxy that leads to the store.");
    static final Parameter<Integer> PROXY_PORT =
            Parameter.integer("proxyPort", "The proxy's port.", 1, 65_535).orElse(80);
    static final Parameter<String> PROXY_USERNAME = Parameter.text("proxyUsername", "The proxy's user.");
    static final Parameter<String> PROXY_PASSWORD =
            Parameter.text("proxyPassword", "That user's password.").secret();
    static final List<Parameter<?>> PROXY = List.of(PROXY_HOST, PROXY_PORT, PROXY_USERNAME, PROXY_PASSWORD);

    private static final Pattern OSS_HOST =
            Pattern.compile("(?:^|\\.)oss-([a-z0-9-]+?)(?:-internal)?\\.aliyuncs\\.com$");

    private final String title;

    Provider(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    List<Parameter<?>> parameters() {
        return this == S3
                ? List.of(
                        ENDPOINT, REGION, BUCKET, ACCESS_ID, ACCESS_KEY, SESSION_TOKEN, DEFAULT_CREDENTIALS, PATH_STYLE)
                : List.of(
                        Parameter.text("endpoint", "Such as https://oss-cn-hangzhou.aliyuncs.com.")
                                .location()
                                .required(),
                        REGION,
                        BUCKET,
                        ACCESS_ID.required(),
                        ACCESS_KEY.required(),
                        SESSION_TOKEN,
                        PATH_STYLE,
                        Parameter.text("cname", "Has no effect: endpoint never stands for a bucket."));
    }

    void validate(Config config, Validation validation) {
        boolean keyed = filled(config, ACCESS_ID).isPresent();
        if (keyed != filled(config, ACCESS_KEY).isPresent() || keyed == usesDefaultCredentials(config)) {
            validation.error(
                    config.place(ACCESS_ID), "give accessId and accessKey, or else set defaultCredentials to true");
        }
        if (!config.find(BUCKET).orElse("none").matches("[\\w.-]+")) {
            validation.error(config.place(BUCKET), "is only the bucket's name; the rest goes in object");
        }
        if (!filled(config, PROXY_HOST).orElse("none").matches("(?i)[a-z0-9][a-z0-9.-]*")) {
            validation.error(config.place(PROXY_HOST), "is only the proxy's name; its port goes in proxyPort");
        }
        if (!filled(config, REGION).orElse("none").matches("[\\w-]+")) {
            validation.error(config.place(REGION), "is a name such as eu-west-1");
        }
        if (!filled(config, ENDPOINT)
                .orElse("none")
                .matches("(?i)(https?://)?([a-z0-9][a-z0-9.-]*|\\[[\\p{XDigit}:]+])(:\\d{1,5})?/?")) {
            validation.error(
                    config.place(ENDPOINT), "write it as https://host or http://host:9000, with no bucket or path");
        }
    }

    String scheme() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean usesDefaultCredentials(Config config) {
        return this == S3 && config.get(DEFAULT_CREDENTIALS);
    }

    Optional<URI> endpoint(Config config) {
        return filled(config, ENDPOINT).map(url -> URI.create(url.contains("://") ? url : "https://" + url));
    }

    /** Left to itself, the client would take {@code AWS_ENDPOINT_URL}, and send the job's key to a host that it did not name. */
    URI url(Config config) {
        return endpoint(config)
                .orElseGet(() -> S3EndpointProvider.defaultProvider()
                        .resolveEndpoint(wanted -> wanted.region(Region.of(region(config))))
                        .join()
                        .endpointUrl()
                        .toUri());
    }

    String region(Config config) {
        return filled(config, REGION)
                .or(() -> endpoint(config)
                        .map(uri -> OSS_HOST.matcher(String.valueOf(uri.getHost())))
                        .filter(Matcher::find)
                        .map(host -> host.group(1)))
                .orElse("us-east-1");
    }

    boolean usesPathStyle(Config config) {
        return config.find(PATH_STYLE).orElse(this == S3 && endpoint(config).isPresent());
    }

    static Optional<String> filled(Config config, Parameter<String> key) {
        return config.find(key).map(String::strip).filter(text -> !text.isEmpty());
    }
}
