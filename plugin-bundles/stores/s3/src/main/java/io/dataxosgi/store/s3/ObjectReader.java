package io.dataxosgi.store.s3;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.FileFinder;
import io.dataxosgi.kit.file.PathPattern;
import io.dataxosgi.kit.file.keys.RemoteKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Reads the objects of a bucket, one task for each. */
public abstract class ObjectReader extends AbstractFileReader {
    private static final Parameter<List<String>> OBJECT = Parameter.text(
                    "object", "Keys, folders that end with /, or patterns with * and ?.")
            .location()
            .list()
            .required();
    private static final Parameter<Boolean> MAY_BE_MISSING = Parameter.flag(
                    "successOnNoObject", "Whether a job that finds no object succeeds, with no rows.")
            .orElse(false);

    private final Provider provider;

    ObjectReader(Provider provider) {
        super(OBJECT, RemoteKeys.READ_FORMAT);
        this.provider = provider;
    }

    /** For Amazon S3. */
    @Component(service = Reader.class)
    @DataxPlugin("s3reader")
    public static final class S3 extends ObjectReader {
        public S3() {
            super(Provider.S3);
        }
    }

    /** For Alibaba Cloud OSS. */
    @Component(service = Reader.class)
    @DataxPlugin("ossreader")
    public static final class Oss extends ObjectReader {
        public Oss() {
            super(Provider.OSS);
        }
    }

    @Override
    public final PluginSpec spec() {
        return PluginSpec.of("Reads delimited text or JSON from " + provider.title() + ".")
                .with(provider.parameters())
                .with(Provider.PROXY)
                .with(List.of(OBJECT, MAY_BE_MISSING))
                .with(PARAMETERS)
                .with(RemoteKeys.READER);
    }

    @Override
    public final void validate(Config config, Validation validation) {
        super.validate(config, validation);
        if (config.get(OBJECT).stream().anyMatch(key -> key.startsWith("/"))) {
            validation.error(config.place(OBJECT), emptyPathAdvice());
        }
    }

    @Override
    protected final String emptyPathAdvice() {
        return "a key cannot be empty or start with /; write \"*\" for the whole bucket";
    }

    @Override
    protected final boolean mayFindNothing(Config config) {
        return config.get(MAY_BE_MISSING);
    }

    @Override
    protected final String scheme(Config config) {
        return provider.scheme();
    }

    /** A key with no wildcard and no slash at its end names an object, and never a folder. */
    @Override
    protected final FileFinder finder(FileStore.Client objects, Config config, Context context) {
        return new FileFinder(objects, PathPattern.Syntax.DATAX) {
            @Override
            protected boolean add(String key) throws IOException {
                if (key.matches("(?s).*([*?].*|/)")) {
                    return super.add(key.endsWith("/") ? key + "*" : key);
                }
                Optional<FileEntry> object = objects.stat(key).filter(found -> !found.isFolder());
                if (object.isEmpty() && !mayFindNothing(config)) {
                    throw new IOException(
                            objects.label(key) + ": no such object; for all in a folder, end the key with /");
                }
                return object.isPresent() && add(object.get());
            }
        };
    }
}
