package io.dataxosgi.kit.format.text;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.testkit.TestEngine;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextOutputTest {
    @TempDir
    Path folder;

    /** Takes some bytes, and then no more. */
    private static final class SmallDisk extends OutputStream {
        private int free = 16;

        @Override
        public void write(int value) throws IOException {
            if (--free < 0) {
                throw new IOException("No space left on device");
            }
        }
    }

    private static final class SmallDiskWriter implements Writer {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of("Writes to a disk that fills up.").with(TextWriterKeys.ALL);
        }

        @Override
        public Task task(Config config, State split, WriteContext context) throws IOException {
            FileFormat.RowWriter output = new TextOutput(config, "text", "null", null)
                    .open(new OutputFile("f", List.of(), new SmallDisk(), false), context);
            return new Task() {
                @Override
                public void write(RowBatch batch) throws IOException {
                    output.write(batch);
                }

                @Override
                public State seal(Checkpoint checkpoint) throws IOException {
                    output.finish();
                    return State.EMPTY;
                }
            };
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'encoding': 'GBK'}",
                "{'compress': 'gzip'}",
                "{'compress': 'bzip2'}",
                "{'compress': 'zip'}"
            })
    void diskThatFillsUpInTheLastFlushFailsTheJob(String parameter) {
        TestEngine engine = new TestEngine(folder).with("smalldisk", new SmallDiskWriter());

        assertThat(engine.write("smalldisk", parameter, Collections.nCopies(11, row(7L, "oak")))
                        .error())
                .contains("No space left on device");
    }
}
