package io.dataxosgi.plugin.file;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.Duckdb;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code copy} makes of formats, folders and options. */
class CopyFilesTest extends LakeTestBase {
    private static final String TYPED =
            "n,price,day,at,instant,flag,bytes,text⏎,,,,,,,\"\"⏎7,1.50,2024-03-10,2024-03-10 02:30:00.000001,2024-03-10 02:30:00+00:00,true,\\x6f6b,007";

    @ParameterizedTest
    @ValueSource(strings = {"t.jsonl", "t.ndjson", "t.json", "t.jsonl.gz", "t.tsv.bz2", "t.orc", "t.parquet", "t/"})
    void whatItWritesItReadsBack(String name) throws IOException {
        save("in.csv", TYPED);

        copy("in.csv", name).assertSucceeded();

        assertThat(asCsv(name)).isEqualTo(TYPED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.parquet", "all.orc", "all.json", "all.csv.zip"})
    void manyFilesGoIntoOneThatCannotBeJoinedFromParts(String name) throws IOException {
        for (int file = 1; file <= 3; file++) {
            save("in/g=" + file + "/part.csv", "a⏎" + 10 * file);
        }
        copy("in", name).assertSucceeded();

        assertThat(asCsv(name)).isEqualTo("a,g⏎10,1⏎20,2⏎30,3");
    }

    @Test
    void tableWhoseNameWouldHideItsFileIsReadBack() throws IOException {
        save("_t.csv", "a⏎1");
        copy("_t.csv", "out/").assertSucceeded();

        assertThat(asCsv("out")).isEqualTo("a⏎1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Sales report,⏎Region,North⏎,⏎", "Region:,North⏎"})
    void captionThatIsCutAsAHeaderIsAskedAbout(String top) throws IOException {
        save("in.csv", top + "id,name⏎1,Ann⏎2,Bob");
        int lines = top.split("⏎").length;

        assertThat(failureOf("in.csv", "out.csv")).contains("part of a title", "--skip-lines " + lines);
        assertThat(asCsv("in.csv", "skip-lines=" + lines)).isEqualTo("id,name⏎1,Ann⏎2,Bob");
    }

    @Test
    void infinitiesAndIntervalsOfDuckdbAreText() throws Exception {
        String values = "select 'infinity'::date d, '-infinity'::timestamp t, interval '1 month 2 days 3.5 seconds' i";
        new ProcessBuilder(Duckdb.programOrSkip().toString(), "-c", "copy (" + values + ") to 'in.parquet'")
                .directory(folder.toFile())
                .start()
                .waitFor();

        assertThat(asCsv("in.parquet")).isEqualTo("d,t,i⏎infinity,-infinity,P1M2DT3.500S");
    }

    @Test
    void jsonGivesEveryKeyOfEveryRowAndKeepsWhatIsNested() throws IOException {
        String rows = "{\"a\":1,\"x.y\":{\"k\":[1,null]},\"r\":1e300}⏎{\"late\":\"2\",\"a\":2.5,\"r\":\"NaN\"}";
        save("in.jsonl", rows);

        copy("in.jsonl", "t.parquet").assertSucceeded();
        copy("in.jsonl", "out.jsonl").assertSucceeded();

        assertThat(engine.read("filereader", "{'path': 't.parquet', 'fileFormat': 'parquet'}")
                        .rows())
                .containsExactly(
                        row(new BigDecimal("1.0"), "{\"k\":[1,null]}", 1e300, null),
                        row(new BigDecimal("2.5"), null, Double.NaN, "2"));
        assertThat(folder.resolve("out.jsonl"))
                .content()
                .startsWith("{\"a\":1,\"x.y\":{\"k\":[1,null]},\"r\":1.0E300,\"late\":null}");
        assertThat(engine.read("filereader", "{'path': 'in.jsonl', 'fileFormat': 'jsonl'}")
                        .assertSucceeded()
                        .rows()
                        .get(1))
                .hasSize(4)
                .endsWith("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "orc", "parquet"})
    void filesWhoseColumnsDifferAreMatchedByName(String format) throws IOException {
        List<String> parts = List.of("a,b⏎1,x", "b,a⏎y,2.5", "c,a⏎true,3", "a,c,b⏎4,false,z");
        for (int index = 0; index < parts.size(); index++) {
            save("in.csv", parts.get(index));
            copy("in.csv", "all/" + index + "." + format).assertSucceeded();
        }

        assertThat(asCsv("all")).isEqualTo("a,b,c⏎1,x,⏎2.5,y,⏎3,,true⏎4,z,false");
        assertThat(asCsv("all/*." + format, "columns=c,a")).isEqualTo("c,a⏎,1⏎,2.5⏎false,4⏎true,3");
        String header = format.equals("csv") ? ", 'skipHeader': true" : "";
        assertThat(engine.read("filereader", "{'path': 'all', 'fileFormat': '" + format + "'" + header + "}")
                        .assertSucceeded()
                        .texts())
                .containsExactly(
                        row("1", "x", null), row("2.5", "y", null), row("3", null, "true"), row("4", "z", "false"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void columnThatMayHaveBeenRenamedIsAskedAbout(String format) throws IOException {
        save("in.csv", "id,name⏎1,x");
        copy("in.csv", "all/1." + format).assertSucceeded();
        save("in.csv", "id,full_name⏎2,y");
        copy("in.csv", "all/2." + format).assertSucceeded();

        assertThatThrownBy(() -> asCsv("all")).hasMessageContainingAll("full_name", "--columns");
        assertThat(asCsv("all", "columns=id,name,full_name")).isEqualTo("id,name,full_name⏎1,x,⏎2,,y");
        assertThatThrownBy(() -> asCsv("all", "columns=id,nmae")).hasMessageContaining("nmae");
    }

    @Test
    void indexThatMeetsAColumnWhichHasMovedIsRefused() throws IOException {
        save("all/1.csv", "a,b⏎1,2");
        save("all/2.csv", "b,a⏎2,1");
        String reader = "{'path': 'all', 'fileFormat': 'csv', 'skipHeader': true, 'column': [{'index': 0}]";

        assertThat(engine.read("filereader", reader + "}").error()).contains("2.csv", "\"a\" has the index 1");
        assertThat(engine.read("filereader", reader + ", 'columnsByPosition': true}")
                        .rows())
                .containsExactly(row("1"), row("2"));
    }

    @ParameterizedTest
    @CsvSource({"csv, 'a,b⏎1,2', 'a,c⏎1,2'", "jsonl, '{\"a\":1}', '{\"a\":1,\"c\":2}'"})
    void columnOfAFileThatWasNotLookedIntoIsNeverLost(String format, String usual, String odd) throws IOException {
        MemoryStore store = new MemoryStore();
        for (int index = 10; index < 50; index++) {
            FileStore.Draft draft = store.create("/in/" + index);
            byte[] text = (index == 30 ? odd : usual).replace('⏎', '\n').getBytes(UTF_8);
            draft.write(text, 0, text.length);
            draft.seal();
        }
        String header = format.equals("csv") ? ", 'skipHeader': true" : "";

        TestRun run = engine.with("mem", store)
                .run(TestJob.from(
                                "filereader",
                                "{'token': 'open-sesame', 'path': 'mem://here/in', 'fileFormat': '" + format + "'"
                                        + header + "}")
                        .withoutErrorLimit());

        assertThat(run.error() + run.dirtyRows()).contains("/in/30", "looked into");
    }

    @Test
    void formatGoesToTheSideWhoseNameDoesNotTellIt() throws IOException {
        save("in.csv", "a⏎1");

        copy("in.csv", "rows.dat", "format=parquet").assertSucceeded();

        assertThat(asCsv("rows.dat", "format=parquet")).isEqualTo("a⏎1");
        assertThatThrownBy(() -> asCsv("rows.dat")).hasMessageContaining("--from-format");
        assertThatThrownBy(() -> copy("in.csv", "rows")).hasMessageContaining("--format");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sheet=x", "replace-partitions=yes"})
    void optionThatNobodyHeedsIsRefused(String option) throws IOException {
        save("in.csv", "a⏎1");

        assertThatThrownBy(() -> copy("in.csv", "out.csv", "replace", option)).hasMessageContaining("does not apply");
    }

    @Test
    void archiveThatExpandsPastTheLimitIsRefused() throws IOException {
        byte[] rows = "1,2\n".repeat(1 << 18).getBytes(UTF_8);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("in.csv.gz")))) {
            for (int megabyte = 0; megabyte < 110; megabyte++) {
                out.write(rows);
            }
        }

        assertThatThrownBy(() -> copy("in.csv.gz", "out.csv", "header=no"))
                .hasMessageContainingAll("in.csv.gz expands", "maxExpansion");
    }
}
