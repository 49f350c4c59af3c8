package io.dataxosgi.plugin.txtfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeFileTest extends FileTestBase {
    private static final String COLUMNS = "'column': [{'name': 'note'}, {'name': 'id', 'type': 'long'}]";

    private TestJob reading(String members) throws IOException {
        String rows = IntStream.range(0, 400)
                .mapToObj(id -> (id == 350 ? "x" : id) + ",\"looks like a row:\r\n7,\"\"北\"\"\r\n\"\r\n")
                .collect(joining());
        save("in.csv", ("\ufeffA title\r\nid,note\r\n" + rows).getBytes(UTF_8));
        return TestJob.from("txtfilereader", "{'path': 'in.csv', 'skipLines': 1, " + COLUMNS + members + "}")
                .channels(4);
    }

    @Test
    void channelsShareAFileAndGiveTheRowsAndLinesOfOneTask() throws IOException {
        TestRun whole = engine.run(reading(", 'splitSize': 0")).assertSucceeded();
        TestRun divided = engine.run(reading(", 'splitSize': 100")).assertSucceeded();

        assertThat(whole.totals().get(Counter.TASKS)).isEqualTo(1);
        assertThat(divided.totals().get(Counter.TASKS)).isEqualTo(4);
        assertThat(divided.rows()).hasSize(399).containsExactlyInAnyOrderElementsOf(whole.rows());
        assertThat(divided.dirtyRows()).singleElement().asString().contains("line 1053");
    }

    @Test
    void smallFileIsOneTask() throws IOException {
        assertThat(engine.run(reading("")).assertSucceeded().totals().get(Counter.TASKS))
                .isEqualTo(1);
    }
}
