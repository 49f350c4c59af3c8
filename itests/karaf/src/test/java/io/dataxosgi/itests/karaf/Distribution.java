package io.dataxosgi.itests.karaf;

import static org.ops4j.pax.exam.CoreOptions.systemProperty;
import static org.ops4j.pax.exam.CoreOptions.systemTimeout;
import static org.ops4j.pax.exam.CoreOptions.vmOptions;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.configureConsole;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.karafDistributionConfiguration;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.keepRuntimeFolder;

import java.io.File;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.ops4j.pax.exam.Option;

/** Our distribution, as Pax Exam starts it. */
final class Distribution {
    private Distribution() {}

    static Option[] options() {
        String karaf = System.getProperty("karaf.version");
        return new Option[] {
            karafDistributionConfiguration(
                            Path.of(System.getProperty("distribution")).toUri().toString(), "DataX OSGi", karaf)
                    .unpackDirectory(new File("target/exam"))
                    .useDeployFolder(false),
            keepRuntimeFolder(),
            configureConsole().ignoreLocalConsole().ignoreRemoteShell(),
            // A shorter one can leave a slow-starting JVM behind.
            systemTimeout(TimeUnit.MINUTES.toMillis(3)),
            systemProperty("datax.state")
                    .value(Path.of("target/state").toAbsolutePath().toString()),
            editConfigurationFilePut(
                    "etc/org.ops4j.pax.url.mvn.cfg",
                    "org.ops4j.pax.url.mvn.repositories",
                    Path.of(System.getProperty("local.repository")).toUri() + "@id=build@snapshots"),
            // Pax Exam starts the JVM itself, without the options of Karaf's launcher.
            vmOptions(
                    "-Djava.rmi.server.hostname=127.0.0.1",
                    "--add-reads=java.xml=java.logging",
                    "--add-exports=java.base/org.apache.karaf.specs.locator=java.xml,ALL-UNNAMED",
                    "--patch-module=java.base=lib/endorsed/org.apache.karaf.specs.locator-" + karaf + ".jar",
                    "--patch-module=java.xml=lib/endorsed/org.apache.karaf.specs.java.xml-" + karaf + ".jar",
                    "--add-opens=java.base/java.security=ALL-UNNAMED",
                    "--add-opens=java.base/java.net=ALL-UNNAMED",
                    "--add-opens=java.base/java.lang=ALL-UNNAMED",
                    "--add-opens=java.base/java.util=ALL-UNNAMED",
                    "--add-opens=java.rmi/sun.rmi.transport.tcp=ALL-UNNAMED")
        };
    }
}
