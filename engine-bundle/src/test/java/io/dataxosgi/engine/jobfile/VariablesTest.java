package io.dataxosgi.engine.jobfile;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.value.Conversions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
    private static final String AWKWARD = "a\"b'c\\d\n${n}";

    @TempDir
    Path folder;

    private Variables variables;

    private String substitute(String text, Map<String, String> values) {
        JobRequest request = JobRequest.at("job.json").withVariables(values).withWorkingDirectory(folder);
        Instant marchFirstInChina = Instant.parse("2024-02-29T16:30:00Z");
        Map<String, String> environment = Map.of("PW", AWKWARD, "LIST", "'a', 'b'");
        variables = new Variables(
                "job.json",
                values,
                new VariableSources(
                        request, environment, marchFirstInChina, Conversions.DEFAULT.in(ZoneId.of("GMT+8"))));
        return variables.substitute(text);
    }

    @Test
    void wholeTokensAreReplacedOnce() {
        Map<String, String> values = Map.of("dt", "${n}\\", "n", "4", "none", "");
        assertThat(substitute("{$gte: $n} ${dt} '$dt2 [${none}] V$SESSION'", values))
                .isEqualTo("{$gte: 4} ${n}\\ '$dt2 [] V$SESSION'");
        assertThat(variables.unset()).isEmpty();
    }

    @Test
    void bareVariableIsMissedWhereAConditionComparesWithIt() {
        substitute(
                "\"a = '$day' or b>='$from 00:00:00' or c = '$5' or d = '$USD' or e = '$x$y' or f like '$z'\"",
                Map.of());

        assertThat(variables.unset()).extracting(Variables.Unset::variable).containsExactly("$day", "$from");
    }

    @Test
    void emptyVariableIsMissedWhereRowsMustEqualIt() {
        String text = substitute("""
                "where": "a = '${day}' and b != '${x}' and ('${y}' = '' or c = '${y}')", "postSql": "set d = '${x}'"
                """, Map.of("day", "", "x", "", "y", ""));

        assertThat(variables.unset()).extracting(Variables.Unset::variable).containsExactly("${day}");
        assertThat(text).contains("b != '' and ('' = '' or c = '')", "set d = ''");
    }

    @Test
    void unsetVariableIsFoundWhereItStaysInTheResult() {
        String text = substitute("${n}\n'${dt} ${system.biz.date}' $bare", Map.of("n", "longer"));

        assertThat(variables.unset())
                .allMatch(unset -> text.startsWith(unset.variable(), unset.offset()))
                .extracting(Variables.Unset::variable)
                .containsExactly("${dt}", "${system.biz.date}", "$bare");
        assertThat(variables.unset().get(0).message()).startsWith("job.json:2: ${dt} is not set");
    }

    @Test
    void variablesInCommentsNeedNoValue() {
        substitute("// it's ${a}\n/* ${env:GONE} */ 'http://h/${b}'", Map.of());
        assertThat(variables.unset()).singleElement().asString().contains("${b}");
    }

    @Test
    void environmentValueArrivesWholeInAStringAndAsSyntaxOutside() {
        String text = substitute("{a: \"\\\"${env:PW}\", /* ' */ b: '${env:PW}', c: [${env:LIST}]}", Map.of("n", "4"));
        assertThat(new JsonParser("job.json", text, false, warning -> {}).parse())
                .containsEntry("a", '"' + AWKWARD)
                .containsEntry("b", AWKWARD)
                .hasEntrySatisfying("c", list -> assertThat(list).hasToString("[a, b]"));
    }

    @Test
    void fileLosesItsByteOrderMarkAndOneLineEnd() throws IOException {
        Files.writeString(folder.resolve("a b"), "\uFEFF 密码 \r\n");
        assertThat(substitute("'${file:a b}'", Map.of())).isEqualTo("' 密码 '");
    }

    @Test
    void missingEnvironmentVariableOrFileIsUnsetEvenForAScript() {
        substitute("'${env:GONE}' '${file:gone}'", Map.of());
        assertThat(variables.unset()).hasSize(2).noneMatch(Variables.Unset::plain);
    }

    @ParameterizedTest
    @CsvSource({
        "today, 2024-03-01",
        "yesterday, 2024-02-29",
        "tomorrow:yyyyMMdd, 20240302",
        "-1h:dd HH:mm, 29 23:30",
        "-1M:yyyy/MM, 2024/02",
        "+2w, 2024-03-15",
        "-1y, 2023-03-01"
    })
    void dateIsInTheZoneOfTheJob(String argument, String date) {
        assertThat(substitute("${date:" + argument + "}", Map.of())).isEqualTo(date);
    }

    @Test
    void todayCanBeGivenToRunAnEarlierNightAgain() {
        assertThat(substitute("${date:yesterday}", Map.of("today", "2020-01-01")))
                .isEqualTo("2019-12-31");
    }

    @Test
    void malformedDateIsAMistake() {
        substitute("${date:yyyyMMdd} ${date:today:jj}", Map.of());
        assertThat(variables.mistakes()).hasSize(2).first().asString().contains("job.json:1", "yesterday");
    }
}
