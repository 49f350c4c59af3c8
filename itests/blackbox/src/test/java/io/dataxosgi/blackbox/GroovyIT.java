package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Groovy finds its extensions and services through class loaders, so only a bundle shows that they are all there. */
class GroovyIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @Test
    void aScriptHasItsLibrariesAndTheZoneOfTheJob(@TempDir Path folder) throws Exception {
        Path job = Files.writeString(folder.resolve("job.json"), """
                {"common": {"column": {"timeZone": "Asia/Tokyo"}},
                 "job": {"setting": {"speed": {"channel": 1}}, "content": [{
                  "reader": {"name": "streamreader", "parameter": {"sliceRecordCount": 1,
                    "column": [{"type": "date", "value": "2024-03-10 02:30:00"}]}},
                  "transformer": [{"name": "dx_groovy", "parameter": {
                    "extraPackage": ["import groovy.json.*;", "import org.apache.commons.lang3.StringUtils;"],
                    "code": "def parsed = new JsonSlurper().parseText(JsonOutput.toJson([a: 'oak']))
                             def time = record.getColumn(0).asDate().format('HH:mm')
                             def cipher = javax.crypto.Cipher.getInstance('AES').algorithm
                             record.setColumn(0, new StringColumn([StringUtils.reverse(parsed.a), time, cipher].join(' ')))
                             return record"}}],
                  "writer": {"name": "streamwriter"}}]}}""");

        Result result = DATAX.get()
                .bin("datax", "run", job.toString())
                .with("TZ", "America/Denver")
                .run();

        assertThat(result.expect(0).out()).isEqualTo("kao 02:30 AES\n");
    }
}
