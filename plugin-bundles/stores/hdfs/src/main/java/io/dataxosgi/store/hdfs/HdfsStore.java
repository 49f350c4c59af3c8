package io.dataxosgi.store.hdfs;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** The file systems of Hadoop. No class of Hadoop's is loaded until a client is made. */
@Component(service = FileStore.class)
@DataxPlugin("hdfs")
public final class HdfsStore implements FileStore {
    static final Parameter<String> DEFAULT_FS = Parameter.text(
                    "defaultFS", "The file system, such as hdfs://namenode:8020, hdfs://nameservice or file:///.")
            .location();
    static final Parameter<Object> HADOOP_CONFIG =
            Parameter.json("hadoopConfig", "An object of Hadoop's properties, such as those of HA.");
    static final Parameter<List<String>> SITE_FILES = Parameter.text(
                    "hdfsSitePath",
                    "Local files such as core-site.xml and hdfs-site.xml, which hadoopConfig overrides.")
            .list()
            .orElse(List.of());

    /** All but {@link #DEFAULT_FS}. */
    static final List<Parameter<?>> PARAMETERS = Settings.joined(List.of(HADOOP_CONFIG, SITE_FILES), Login.PARAMETERS);

    private static final Pattern ADDRESS = Pattern.compile("(?i)file:/*|[a-z][a-z0-9]*://[\\w.:\\[\\]-]+/?");

    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Files in HDFS, at hdfs://namenode:8020/path, or at hdfs:///path within defaultFS.", DEFAULT_FS)
                .with(PARAMETERS);
    }

    @Override
    public void validate(Config config, Validation validation) {
        if (!config.find(DEFAULT_FS).map(String::strip).stream().allMatch(ADDRESS.asMatchPredicate())) {
            validation.error(
                    config.place(DEFAULT_FS),
                    "write it as hdfs://namenode:8020, hdfs://nameservice or file:///, and put the folder in path");
        }
        if (!(config.find(HADOOP_CONFIG).orElse(Map.of()) instanceof Map<?, ?> properties)
                || properties.values().stream().anyMatch(value -> value instanceof Map || value instanceof List)) {
            validation.error(
                    config.place(HADOOP_CONFIG), "must be a flat object, such as {\"dfs.nameservices\": \"lake\"}");
        }
        Login.validate(config, validation);
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return endpoint.user()
                .map(user -> Map.<String, Object>of("hdfsUsername", user))
                .orElse(Map.of());
    }

    @Override
    public Client client(String authority, Config config, Context context) {
        return new HdfsClient(
                new HadoopConnection(authority.isEmpty() ? address(config) : "hdfs://" + authority, config, context));
    }

    /** {@code defaultFS} without a slash at its end. */
    static String address(Config config) {
        return config.get(DEFAULT_FS).strip().replaceFirst("/+$", "");
    }

    static boolean isLocal(String address) {
        return address.regionMatches(true, 0, "file:", 0, 5);
    }

    /** A path of DataX's keys, which may repeat {@code defaultFS}, as an absolute one with no scheme. */
    static String absolute(Parameter<?> key, String path, Config config, Context context) {
        String address = address(config);
        String bare = path.startsWith(address + "/") ? path.substring(address.length()) : path;
        if (isLocal(address)) {
            return context.resolve(bare).toString();
        }
        if (!bare.startsWith("/")) {
            throw config.error(key, path + " is not an absolute path in " + address + "; start it with /");
        }
        return bare;
    }

    /** The format that DataX's {@code fileType} means. */
    static String formatOf(String fileType) {
        return fileType.matches("text|csv") ? "hive" + fileType : fileType;
    }
}
