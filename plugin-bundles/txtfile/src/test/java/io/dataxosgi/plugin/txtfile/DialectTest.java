package io.dataxosgi.plugin.txtfile;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DialectTest extends FileTestBase {
    @Test
    void emptyFieldsAreEmptyTextAndOnlyTheNullFormatIsNull() throws IOException {
        assertThat(clean(read("1,,x\n2,\"\",y\n3,\\N,z", "'nullFormat': '\\\\N'")))
                .containsExactly(row("1", "", "x"), row("2", "", "y"), row("3", null, "z"));
        assertThat(clean(read("\\N", ""))).containsExactly(row("\\N"));
    }

    @Test
    void quotedNullFormatIsNullUnlessTurnedOff() throws IOException {
        assertThat(clean(read("NA,\"NA\"", "'nullFormat': 'NA'"))).containsExactly(row(null, null));
        assertThat(clean(read("NA,\"NA\"", "'nullFormat': 'NA', 'quotedNull': false")))
                .containsExactly(row(null, "NA"));
    }

    @Test
    void quotedLineBreaksAreKeptThroughoutALargeFile() throws IOException {
        TestRun run = read(
                "1,\"north gate\nbay 4\",17\n2,plain,18\n".repeat(20_000) + "3", columns("long", "string", "long"));

        assertThat(run.assertSucceeded().rows())
                .hasSize(40_000)
                .containsOnly(row(1L, "north gate\nbay 4", 17L), row(2L, "plain", 18L));
        assertThat(run.dirtyRows()).singleElement().asString().contains("in.csv, line 60001");
    }

    @Test
    void quoteIsDataWhenQuotingIsOffOrInsideAField() throws IOException {
        assertThat(clean(read(
                        "1\t\"open\n2\tx", "'fieldDelimiter': '\\t', 'csvReaderConfig': {'useTextQualifier': false}")))
                .containsExactly(row("1", "\"open"), row("2", "x"));
        assertThat(clean(read("6\" nail,b", ""))).containsExactly(row("6\" nail", "b"));
    }

    @Test
    void unclosedQuoteAtTheEndIsOneDirtyRow() throws IOException {
        TestRun run = read("1,fine\n2,\"never closed", "").assertSucceeded();

        assertThat(run.rows()).containsExactly(row("1", "fine"));
        assertThat(run.dirtyRows())
                .singleElement()
                .asString()
                .contains("in.csv, line 2", "never closed", "useTextQualifier");
    }

    @Test
    void everyLineThatAStrayQuoteRunsOverCountsAsDirty() throws IOException {
        TestRun run =
                read("1,a\n2,\"stray\n3,b\n4,\"c\"\n5,d\n6,\"open\n7,e\n", "").assertSucceeded();

        assertThat(run.rows()).containsExactly(row("1", "a"), row("5", "d"));
        assertThat(run.dirtyRows()).hasSize(5).last().asString().contains("in.csv, line 7", "line 6");
    }

    @Test
    void blanksAreTrimmedOutsideQuotesUnlessTurnedOff() throws IOException {
        assertThat(clean(read(" a\t, \" b, \" ,c d ", ""))).containsExactly(row("a", " b, ", "c d"));
        assertThat(clean(read(" a\t,c ", "'csvReaderConfig': {'trimWhitespace': false}")))
                .containsExactly(row(" a\t", "c "));
        assertThat(clean(read("a\t\t b \t", "'fieldDelimiter': '\\t'"))).containsExactly(row("a", "", "b", ""));
    }

    @Test
    void emptyLinesAndCommentsAreSkippedAsConfigured() throws IOException {
        assertThat(clean(read("#a\n\n  \r\"\"\r\nb", ""))).containsExactly(row("#a"), row(""), row("b"));
        assertThat(clean(read(
                        "!\"a\n\nb!\n",
                        "'csvReaderConfig': {'useComments': true, 'comment': '!', 'skipEmptyRecords': false}")))
                .containsExactly(row(""), row("b!"));
    }

    @Test
    void delimitersAndQuotesMayBeAnyCharacter() throws IOException {
        assertThat(clean(read(
                        "甲,þ乙,þþ!þ;丙\n,丁;",
                        "'csvReaderConfig': {'delimiter': ',', 'textQualifier': 'þ', 'recordDelimiter': ';'}")))
                .containsExactly(row("甲", "乙,þ!"), row("丙\n", "丁"));
        assertThat(clean(read("甲、乙。、þ丙、þ", "'fieldDelimiter': '、', 'csvReaderConfig': {'textQualifier': 'þ'}")))
                .containsExactly(row("甲", "乙。", "丙、"));
        assertThat(clean(read("a,b\nc\n", "'fieldDelimiter': '\\n'"))).containsExactly(row("a,b"), row("c"));
    }

    @Test
    void backslashesEscapeInsideQuotesOrEverywhereWithoutThem() throws IOException {
        assertThat(clean(read("\"a\\\"b\\\\\",\"\\n\\u4e2d\\x41\\101\",c\\n", "'csvReaderConfig': {'escapeMode': 2}")))
                .containsExactly(row("a\"b\\", "\n中AA", "c\\n"));
        assertThat(clean(read(
                        "a\\,b,c\\\nd,\\N,\\\\N",
                        "'nullFormat': '\\\\N', 'csvReaderConfig': {'escapeMode': 2, 'useTextQualifier': false}")))
                .containsExactly(row("a,b", "c\nd", null, "\\N"));
    }

    @Test
    void longFieldFailsTheJobOnlyUnderTheSafetySwitch() throws IOException {
        String field = "长".repeat(100_001);

        assertThat(clean(read(field, "'csvReaderConfig': {'trimWhitespace': true}")))
                .containsExactly(row(field));
        assertThat(read(field, "'csvReaderConfig': {'safetySwitch': true}").error())
                .contains("in.csv, line 1", "safetySwitch");
    }

    @Test
    void rowsPastALimitFailTheJobWithTheirLine() throws IOException {
        String longest = "x".repeat(100);

        assertThat(clean(read(longest + "\r\n" + longest + "\r\n", "'maxRowSize': 100")))
                .hasSize(2);
        assertThat(read("a\n\"" + "b\n".repeat(100), "'maxRowSize': 100").error())
                .contains("in.csv, line 2", "never closed", "maxRowSize");
        assertThat(read(",".repeat(100_000), "").error()).contains("in.csv, line 1", "more than 100000 fields");
    }
}
