package io.dataxosgi.store.s3;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.RemoteKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes objects to a bucket, one for each task. */
public abstract class ObjectWriter extends AbstractFileWriter {

    private static final Parameter<String> OBJECT = Parameter.text(
                    "object",
                    "The start of each key, such as exports/orders. {table} after the last / stands for each of the reader's tables.")
            .location()
            .required();
    private static final Parameter<String> SUFFIX = Parameter.text(
                    "suffix", "The extension of each key, with or without its dot.")
            .orElse("");
    private static final Parameter<Boolean> SINGLE = Parameter.flag(
                    "writeSingleObject", "Whether to make one object, as \"naming\": \"single\" does.")
            .orElse(false);
    private static final Parameter<Boolean> KEEP_EMPTY = Parameter.flag(
                    "generateEmptyFile", "Whether a task with no rows makes an object.")
            .orElse(true);

    private final Provider provider;

    ObjectWriter(Provider provider) {
        super(OBJECT, RemoteKeys.WRITTEN_FORMAT);
        this.provider = provider;
    }

    /** For Amazon S3. */
    @Component(service = Writer.class)
    @DataxPlugin("s3writer")
    public static final class S3 extends ObjectWriter {
        public S3() {
            super(Provider.S3);
        }
    }

    /** For Alibaba Cloud OSS. */
    @Component(service = Writer.class)
    @DataxPlugin("osswriter")
    public static final class Oss extends ObjectWriter {
        public Oss() {
            super(Provider.OSS);
        }
    }

    @Override
    public final PluginSpec spec() {
        return PluginSpec.of("Writes delimited text, SQL or JSON to " + provider.title() + ".")
                .with(provider.parameters())
                .with(Provider.PROXY)
                .with(List.of(OBJECT, WRITE_MODE, NAMING, SINGLE, SUFFIX))
                .with(List.of(BucketStore.PART_SIZE, BucketStore.ENCRYPT, KEEP_EMPTY))
                .with(RemoteKeys.WRITER)
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public final void validate(Config config, Validation validation) {
        super.validate(config, validation);

        String object = config.get(OBJECT);
        if (object.startsWith("/") || object.endsWith("/") || prefix(config).contains("{table}")) {
            validation.error(
                    config.place(OBJECT),
                    "write it as folder/name, with no / at either end, and {table} only in the name");
        }
    }

    @Override
    protected final Destination destination(Config config) {
        String suffix = config.get(SINGLE) ? "" : config.get(SUFFIX).strip();
        return new Destination(
                OBJECT,
                config.get(OBJECT).substring(prefix(config).length()),
                config.get(SINGLE) ? "single" : config.get(NAMING),
                NameStyle.ending(suffix.isEmpty() || suffix.startsWith(".") ? suffix : "." + suffix, true));
    }

    @Override
    protected final String scheme(Config config) {
        return provider.scheme();
    }

    @Override
    protected final String folderPath(Config config, Context context) {
        return prefix(config);
    }

    @Override
    protected final boolean keepsEmptyFiles(Config config) {
        return config.get(KEEP_EMPTY);
    }

    private static String prefix(Config config) {
        return config.get(OBJECT).substring(0, config.get(OBJECT).lastIndexOf('/') + 1);
    }
}
