package io.dataxosgi.deployer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The settings without which Karaf itself updates or refreshes bundles under running jobs. */
final class KarafSettings {
    private static final String FILE_INSTALL = "org.apache.felix.fileinstall-deploy.cfg";

    private record Setting(String file, String key, String value) {}

    private static final List<Setting> NEEDED = List.of(
            new Setting(FILE_INSTALL, "felix.fileinstall.filter", "(?!.*[.]jar$).*"),
            new Setting(FILE_INSTALL, "felix.fileinstall.optionalImportRefreshScope", "none"),
            new Setting("custom.properties", "felix.fileinstall.optionalImportRefreshScope", "none"),
            new Setting("org.apache.karaf.features.cfg", "autoRefresh", "false"));

    private KarafSettings() {}

    /** One warning for each setting that the given folder lacks. */
    static List<String> missing(Path etc) throws IOException {
        List<String> warnings = new ArrayList<>();
        for (Setting setting : NEEDED) {
            Path file = etc.resolve(setting.file());
            if (Files.exists(file)
                    && !setting.value()
                            .equals(read(file).getProperty(setting.key(), "").strip())) {
                warnings.add("Karaf may end running jobs when a bundle is deployed. Set " + setting.key() + " = "
                        + setting.value() + " in " + file);
            }
        }
        return warnings;
    }

    private static Properties read(Path file) throws IOException {
        Properties properties = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            properties.load(in);
        }
        return properties;
    }
}
