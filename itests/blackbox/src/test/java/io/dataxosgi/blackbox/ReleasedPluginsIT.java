package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plugin jars just as the last release shipped them, on today's engine. */
class ReleasedPluginsIT {
    @Test
    void aReleasedReaderTransformerAndWriterRunAlsoWithTodaysConnectors(@TempDir Path folder) throws Exception {
        Installation datax = Installation.small(folder);
        for (String jar : List.of("datax-plugin-stream.jar", "datax-plugin-transformers.jar")) {
            assertThat(datax.resolve("deploy/" + jar)).exists();
            Files.copy(
                    Path.of(System.getProperty("release.bundles"), jar),
                    datax.resolve("deploy/" + jar),
                    StandardCopyOption.REPLACE_EXISTING);
        }
        String padded =
                ", 'transformer': [{'name': 'dx_pad', 'parameter': {'columnIndex': 1, 'paras': ['l', '3', '0']}}]";
        Jobs.write(folder.resolve("write.json"), Jobs.rows(2, "x") + padded, Jobs.files());
        Jobs.write(
                folder.resolve("read.json"), "{'name': 'txtfilereader', 'parameter': {'path': 'out'}}", Jobs.PRINTER);

        datax.bin("datax", "run", "write.json").run().expect(0);

        assertThat(datax.bin("datax", "run", "read.json").run().expect(0).out()).isEqualTo("7\t00x\n7\t00x\n");
    }
}
