package io.dataxosgi.plugin.transformers;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformersTest {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void start() {
        engine = new TestEngine(folder)
                .with("dx_substr", new Substring())
                .with("dx_replace", new Replace())
                .with("dx_pad", new Pad())
                .with("dx_digest", new Digest())
                .with("dx_filter", new Filter());
    }

    private TestRun run(String name, String paras, Object... cells) {
        List<List<Object>> rows = Stream.of(cells).map(cell -> row("key", cell)).toList();
        return engine.run(TestJob.fromRows(rows).through(name, "{'columnIndex': 1, 'paras': [" + paras + "]}"));
    }

    private List<Object> results(String name, String paras, Object... cells) {
        TestRun run = run(name, paras, cells).assertSucceeded();
        assertThat(run.dirtyRows()).isEmpty();
        return run.rows().stream().map(row -> row.get(1)).toList();
    }

    private List<Object> kept(String paras, Object... cells) {
        return results("dx_filter", paras, cells);
    }

    @Test
    void substringIsClippedAtTheEndAndKeepsNull() {
        assertThat(results("dx_substr", "'2', '3'", "abcdefg", "北京市区", "ab", 123456L, null))
                .containsExactly("cde", "市区", "", "345", null);
        assertThat(results("dx_substr", "'1', '2147483647'", "abc")).containsExactly("bc");
    }

    @Test
    void replacementIsClippedAndAppendsAtTheEnd() {
        assertThat(results("dx_replace", "'2', '3', '**'", "abcdefg", "abc", "ab", null))
                .containsExactly("ab**fg", "ab**", "ab**", null);
        assertThat(results("dx_replace", "'0', '1', ''", "abc")).containsExactly("bc");
    }

    @Test
    void startBeyondTheTextOrInsideAnEmojiIsDirty() {
        TestRun run =
                run("dx_substr", "'2', '2'", "a", "a🌬b", "abc🌬", "ab🌬c").assertSucceeded();

        assertThat(run.rows()).containsExactly(row("key", "🌬"));
        assertThat(run.dirtyRows()).hasSize(3).first().asString().contains("column[1]", "text too short");
    }

    @Test
    void padRepeatsAndCutsToFitAndTakesNullAsEmpty() {
        assertThat(results("dx_pad", "'L', '5', 'xy'", "ab", "abcdefg", null, 7L))
                .containsExactly("xyxab", "abcde", "xyxyx", "xyxy7");
        assertThat(results("dx_pad", "'r', '5', ' '", "ab", "abcdefg")).containsExactly("ab   ", "abcde");
    }

    @Test
    void digestsAreThoseOfTheStandards() {
        assertThat(results("dx_digest", "'md5', 'toLowerCase'", "abc", null))
                .containsExactly("900150983cd24fb0d6963f7d28e17f72", "d41d8cd98f00b204e9800998ecf8427e");
        assertThat(results("dx_digest", "'sha1', 'toUpperCase'", "abc"))
                .containsExactly("A9993E364706816ABA3E25717850C26C9CD0D89D");
    }

    @Test
    void digestSettingsThatDataxMisreadsWorkWithAWarning() {
        TestRun run = run("dx_digest", "'MD5', 'touppercase'", "abc").assertSucceeded();

        assertThat(run.rows()).containsExactly(row("key", "900150983CD24FB0D6963F7D28E17F72"));
        assertThat(String.join("\n", run.shown())).contains("DataX gives a SHA-1 digest", "DataX gives lower case");
    }

    @Test
    void filterDropsWhatMatchesAndOrderingKeepsNull() {
        assertThat(kept("'>', '10'", 9L, 10L, 11L, null)).containsExactly(9L, 10L, null);
        assertThat(kept("'>=', '10'", 9L, 10L, 11L, null)).containsExactly(9L, null);
        assertThat(kept("'<', '10'", 9L, 10L, 11L, null)).containsExactly(10L, 11L, null);
        assertThat(kept("'<=', '10'", 9L, 10L, 11L, null)).containsExactly(11L, null);
        assertThat(kept("'==', '10'", 9L, 10L, null)).containsExactly(9L, null);
        assertThat(kept("'!=', '10'", 9L, 10L, null)).containsExactly(10L);
    }

    @Test
    void filterComparesByTheKindOfTheCell() {
        BigDecimal close = new BigDecimal("0.10000000000000000001");

        assertThat(kept("'>', '10'", "9", "09", 9.5, Double.NaN)).containsExactly("09", 9.5, Double.NaN);
        assertThat(kept("'=', '0.1'", 0.1f, 0.1, new BigDecimal("0.10"), close, 0L))
                .containsExactly(close, 0L);
        assertThat(kept("'=', 'true'", true, false)).containsExactly(false);
        assertThat(kept("'<', '1000'", Instant.ofEpochMilli(999), Instant.ofEpochMilli(1000)))
                .containsExactly(Instant.ofEpochMilli(1000));
    }

    @Test
    void equalityWithNullIsANullTestForEveryKind() {
        LocalDate day = LocalDate.of(2024, 3, 10);

        assertThat(kept("'=', 'NULL'", 1L, day, "x", null)).containsExactly(1L, day, "x");
        assertThat(kept("'!=', 'null'", 1L, day, "x", null)).containsExactly((Object) null);
    }

    @Test
    void likeIsARegularExpressionOverTheWholeText() {
        assertThat(kept("'LIKE', 'a.*'", "ab", "ba", null)).containsExactly("ba", null);
        assertThat(kept("'not like', 'a.*'", "ab", "ba", null)).containsExactly("ab");
    }

    @Test
    void numberComparedWithAWordIsDirty() {
        TestRun run = run("dx_filter", "'=', 'ten'", 10L, "nine").assertSucceeded();

        assertThat(run.rows()).containsExactly(row("key", "nine"));
        assertThat(run.dirtyRows()).singleElement().asString().contains("\"ten\" cannot be compared");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dx_substr  | '1'                   | expected 2 values (start, length)
            dx_substr  | '-1', '2'             | start must be a whole number
            dx_replace | '1', 'two', 'x'       | length must be a whole number
            dx_pad     | 'l', '4', ''          | pad must not be empty
            dx_pad     | 'left', '4', '0'      | side must be one of
            dx_pad     | 'l', '2000000000', '0' | from 0 to 1048576
            dx_digest  | 'sha256', 'toLowerCase' | algorithm must be one of
            dx_filter  | '<>', '1'             | operator must be one of
            dx_filter  | '=', ''               | value must not be empty
            dx_filter  | 'like', '*a'          | regular expression
            """)
    void wrongSettingIsFoundByAnOfflineCheck(String name, String paras, String message) {
        TestJob job = TestJob.fromRows(List.of()).through(name, "{'columnIndex': 0, 'paras': [" + paras + "]}");

        assertThat(engine.check(job, true).error()).contains("paras", message);
    }

    @Test
    void indexBeyondTheFirstRowFailsTheJobButALaterShortRowIsDirty() {
        String parameter = "{'columnIndex': 1, 'paras': ['l', '2', '0']}";

        assertThat(engine.run(TestJob.fromRows(List.of(row("a"))).through("dx_pad", parameter))
                        .error())
                .contains("columnIndex is 1 and counts from 0");
        TestRun ragged =
                engine.run(TestJob.fromRows(List.of(row("a", "b"), row("c"))).through("dx_pad", parameter));
        assertThat(ragged.assertSucceeded().rows()).containsExactly(row("a", "0b"));
        assertThat(ragged.dirtyRows()).hasSize(1);
    }
}
