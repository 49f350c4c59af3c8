package io.dataxosgi.plugin.txtfile;

import static io.dataxosgi.testkit.TestEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.testkit.TestJob;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files as people save them. In the tables, ⏎ is a line feed and → a tab. */
class CopyTest extends FileTestBase {
    private String copy(String text, String options) throws IOException {
        save("t.csv", text.replace('⏎', '\n').replace('→', '\t').getBytes(UTF_8));
        Map<String, String> given = new HashMap<>();
        for (String option : options == null ? new String[0] : options.split(" ")) {
            given.put(option.split("=")[0], option.split("=")[1]);
        }
        engine.copy("t.csv", "out/t.csv", given, Endpoint.Existing.REPLACE).assertSucceeded();
        return Files.readString(folder.resolve("out/t.csv")).strip().replace('\n', '⏎');
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            id;name⏎5;oak⏎6;elm
            id→name⏎5→oak⏎6→elm
            id|name⏎5|oak⏎6|elm
            "id";"name"⏎"5";"oak"⏎"6";"elm"
            sep=;⏎id;name⏎5;oak⏎6;elm
            Trees⏎id,name⏎5,oak⏎6,elm
            Trees;⏎;⏎id;name⏎5;oak⏎;⏎6;elm⏎;
            Trees, in May, by id⏎id,name⏎5,oak⏎6,elm
            ⏎  ⏎id,name⏎5,oak⏎   ⏎6,elm⏎ →
            id, name⏎5, oak⏎6, elm
            id,name,⏎5,oak,⏎6,elm,
            id,name⏎5,oak,⏎6,elm,
            """)
    void everyLayoutGivesTheRowsOfACleanFile(String text) throws IOException {
        assertThat(copy(text, null)).isEqualTo("id,name⏎5,oak⏎6,elm");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            a,b,c,d⏎TRUE,"1,250.00",31.01.2026,"950,5" ¦                 ¦ a,b,c,d⏎true,1250.00,2026-01-31,950.5
            a;b⏎1.200;950,5⏎3;1.234,25                 ¦                 ¦ a,b⏎1200,950.5⏎3,1234.25
            a;b⏎x;1.200⏎y;950                          ¦ decimal=,       ¦ a,b⏎x,1200⏎y,950
            a;b⏎x;1.200⏎y;9.5                          ¦                 ¦ a,b⏎x,1.200⏎y,9.5
            a,b⏎1.200,"1,250"⏎9.5,3                    ¦                 ¦ a,b⏎1.200,1250⏎9.5,3
            a;b⏎1 234,5;1'000                          ¦                 ¦ a,b⏎1234.5,1000
            name;size, cm⏎rod;4,5⏎nut;3                ¦                 ¦ name,"size, cm"⏎rod,4.5⏎nut,3
            a,b⏎03/04/2026,x⏎13/04/2026,y              ¦                 ¦ a,b⏎2026-04-03,x⏎2026-04-13,y
            a,b⏎03/04/2026,1/31/2026 9:05              ¦                 ¦ a,b⏎2026-03-04,2026-01-31 09:05:00
            a⏎03/04/2026                               ¦ date-order=dmy  ¦ a⏎2026-04-03
            a,b⏎03/04/2026,TRUE                        ¦ text=A          ¦ a,b⏎03/04/2026,true
            a,b⏎2026/1/5,2026-01-05T10:00+02:00        ¦                 ¦ a,b⏎2026-01-05,2026-01-05 08:00:00+00:00
            a,b,c⏎−5,(1.50),２５⏎7,2.25-,3               ¦                 ¦ a,b,c⏎-5,-1.50,25⏎7,-2.25,3
            a,b,c⏎+1.5,+49301,(1)⏎2,+33,(2)            ¦                 ¦ a,b,c⏎+1.5,+49301,(1)⏎2,+33,(2)
            a,b⏎5 Jan 2026,"March 9, 2026"             ¦                 ¦ a,b⏎2026-01-05,2026-03-09
            a⏎1/31/2026 9:05:00 PM                     ¦                 ¦ a⏎2026-01-31 21:05:00
            "a","b"⏎"TRUE",""⏎"","x"                   ¦                 ¦ a,b⏎true,""⏎,x
            5,oak⏎6,elm                                ¦ header=no       ¦ column_1,column_2⏎5,oak⏎6,elm
            land,2025,2026⏎it,5,6                      ¦                 ¦ land,2025,2026⏎it,5,6
            a,b⏎1,x⏎,                                  ¦ blank-rows=keep ¦ a,b⏎1,x⏎,
            a,b⏎1,x⏎,                                  ¦ blank-rows=skip ¦ a,b⏎1,x
            by,bob⏎⏎a,b,c⏎1,x,y                        ¦ skip-lines=2    ¦ a,b,c⏎1,x,y
            a⏎TRUE⏎NA                                  ¦ null=NA         ¦ a⏎true⏎NA
            """)
    void valuesAreReadAsTheFileSpellsThem(String text, String options, String expected) throws IOException {
        assertThat(copy(text, options)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            007
            +4930123456
            1234567890123456789012345678901234567890
            12345678901234567890
            12E3
            555 123 456
            192.168.100.200
            1.200.300
            31.02.2026
            01/02/03
            "\\x41"
            """)
    void whatATypeWouldChangeStaysAsItIs(String value) throws IOException {
        assertThat(copy("a,b⏎x," + value, null)).isEqualTo("a,b⏎x," + value);
    }

    @Test
    void lastOfManyValuesStillDecidesTheType() throws IOException {
        String text = "a,b" + "⏎TRUE,1".repeat(200_000) + "⏎maybe,01";

        assertThat(copy(text, null).equals(text)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '`', textBlock = """
            item;weight⏎rye;1.200⏎oat;950 ¦ delimiter=; ¦ line 2: "1.200" in the column weight may be 1.2 or 1200
            item,weight⏎rye,"1,250"       ¦             ¦ --decimal
            name;size, cm⏎rod;4,5         ¦             ¦ --delimiter ',' or --delimiter ';'
            5,oak⏎6,elm                   ¦             ¦ --header no
            oak,007⏎elm,008               ¦             ¦ --header no
            oak,tree⏎elm,tree             ¦             ¦ --header no
            A-17,oak⏎B-204,elm            ¦             ¦ --header no
            oak,1950⏎elm,320              ¦             ¦ --header no
            a,b⏎x,03/04/2026              ¦             ¦ --date-order dmy
            a,b⏎1,2⏎1,2,3                 ¦             ¦ line 3: the row has 3 fields
            a,b⏎1,2⏎1                     ¦             ¦ line 3: the row has 1 fields
            a⏎"1                          ¦             ¦ unclosed quote
            a,b⏎1,x⏎,                     ¦             ¦ --blank-rows keep
            a⏎1⏎⏎2                        ¦             ¦ --blank-rows keep
            tags⏎a;b⏎c;d                  ¦             ¦ --skip-lines 0
            price⏎4,5⏎3,2                 ¦             ¦ quote the values
            a,b⏎m,kg⏎1,2                  ¦             ¦ if it gives units
            a,b⏎1,x⏎a,b⏎2,y               ¦             ¦ looks like a value
            a,b⏎x,1⏎y,2⏎Total,3           ¦             ¦ --totals keep
            sep=;⏎a;b                     ¦ delimiter=, ¦ leave --delimiter out
            a⏎1                           ¦ text=b      ¦ the columns are a
            a⏎1                           ¦ header=0    ¦ takes yes or no
            """)
    void fileThatLeavesSomethingOpenIsRefusedWithTheQuestion(String text, String options, String message) {
        assertThatThrownBy(() -> copy(text, options)).hasMessageContaining(message);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            a;n⏎x;1.200⏎y;0950          ¦ line 2: "1.200" in the column n goes to a column of numbers
            a;n⏎x;n/a⏎y;3⏎z;1.200       ¦ line 4: "1.200" in the column n goes to a column of numbers
            a;n⏎x;1.200⏎y;1.200.000     ¦ --decimal
            a,d⏎x,03/04/26              ¦ "03/04/26" in the column d goes to a column of dates
            a,d⏎x,13/04/2026⏎y,4/13/2026 ¦ goes to a column of dates
            """)
    void textThatTheTargetWouldReadItsOwnWayIsRefused(String text, String message) {
        giveTheTargetTypes();

        assertThatThrownBy(() -> copy(text, null)).hasMessageContaining(message);
    }

    @Test
    void pointIsLeftToTheTargetOnceItIsKnownToStartAFraction() throws IOException {
        giveTheTargetTypes();

        assertThat(copy("a;n⏎x;1.200⏎y;0950", "decimal=.")).isEqualTo("a,n⏎x,1.200⏎y,0950");
        assertThat(copy("a,n⏎x,1.200⏎y,0950", null)).isEqualTo("a,n⏎x,1.200⏎y,0950");
    }

    /** Makes the writer say that it has a column of numbers and one of dates, as a table would. */
    private void giveTheTargetTypes() {
        Writer files = new AnyFileWriter();
        InvocationHandler handler =
                (proxy, method, arguments) -> method.getName().equals("columnsAt")
                        ? List.of(new Schema.Column("n", Kind.DECIMAL), new Schema.Column("d", Kind.DATE))
                        : method.invoke(files, arguments);
        engine.with("filewriter", (Writer)
                Proxy.newProxyInstance(Writer.class.getClassLoader(), new Class<?>[] {Writer.class}, handler));
    }

    @Test
    void bytesAndBothInstantsOfARepeatedHourComeBack() {
        List<List<Object>> rows = List.of(
                row(new byte[] {0, -1}, Instant.parse("2025-10-26T00:30:00.000001Z"), "\\x41"),
                row(new byte[0], Instant.parse("2025-10-26T01:30:00Z"), "\\x"));
        String zone = "'common': {'column': {'timeZone': 'Europe/Berlin'}}";
        engine.run(TestJob.fromRows(rows)
                        .to(
                                "txtfilewriter",
                                output(
                                        "truncate",
                                        "'fileFormat': 'csv', 'byteEncoding': 'hex', 'withOffset': true, 'header': ['b', 'at', 't']"))
                        .top(zone))
                .assertSucceeded();

        engine.copy("out", "back.csv", Map.of(), Endpoint.Existing.REFUSE).assertSucceeded();

        assertThat(engine.read(
                                "txtfilereader",
                                "{'path': 'back.csv', 'skipHeader': true, " + columns("bytes", "instant", "string")
                                        + "}")
                        .rows())
                .usingRecursiveComparison()
                .isEqualTo(rows);
    }
}
