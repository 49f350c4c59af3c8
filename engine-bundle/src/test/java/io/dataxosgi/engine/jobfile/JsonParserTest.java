package io.dataxosgi.engine.jobfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import io.dataxosgi.spi.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonParserTest {
    private final List<String> warnings = new ArrayList<>();

    private Map<String, Object> parse(String text) {
        return new JsonParser("job.json", text, false, warnings::add).parse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFF{\"a\": [1, \"x\"], \"b\": true}\r\n",
                "// top\n{a: [1, /* in */ 'x',], // end\n b: true,, c: null /* last */}",
                "{\"a\": [1 \"x\"]\n\"b\":\u00A0true}"
            })
    void dialectReadsLikeStrictJson(String text) {
        assertThat(parse(text)).isEqualTo(Map.of("a", List.of(JsonParser.number("1"), "x"), "b", true));
        assertThat(warnings).isEmpty();
    }

    @Test
    void stringsKeepRawCharactersAndTakeDataxEscapes() {
        assertThat(parse("{'a': 'x\n\t\u0001// \\x41\\u4e2d\\1\\.\"'}"))
                .containsEntry("a", "x\n\t\u0001// A中\u0001.\"");
    }

    @Test
    void lastOfTwoEqualKeysWinsWithAWarning() {
        assertThat(parse("{'a': 'x',\n'a': 'y'}")).containsEntry("a", "y");
        assertThat(warnings).singleElement().asString().startsWith("job.json:2: \"a\" is given twice");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                    | job.json:1:1: the file is empty
            [1]                   | job.json:1:1: expected a JSON object
            {"a": [1}             | job.json:1:9: the [ on line 1 is not closed
            {~"a": {~"b": 1}      | job.json:3:8: the { on line 1 is not closed
            {"a": 1}}             | job.json:1:9: text follows the end
            {~"a" 1}              | job.json:2:5: expected a key in quotes followed by a colon
            {"a": "x}             | job.json:1:10: the string that starts on line 1
            {"a": "C:\\data"}     | job.json:1:12: unknown escape
            {"a": ${n}}           | job.json:1:7: the variable n is not set
            {"a"： 1}             | job.json:1:5: found ：
            {"password": hunter2} | job.json:1:14: expected a value; text goes in quotes
            """)
    void mistakeIsNamedWithLineAndColumn(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace("~", "\r\n")))
                .isInstanceOf(JobException.class)
                .hasMessageStartingWith(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void inputPastALimitIsRefused() {
        assertThatThrownBy(() -> parse("{a:" + "[".repeat(100_000))).hasMessageContaining("64 levels");
        assertThatThrownBy(() -> parse("{a:" + "7".repeat(1001) + "}")).hasMessageContaining("1000 characters");
        assertThatThrownBy(() -> parse("{" + "k".repeat(1001) + ":1}")).hasMessageContaining("1000 characters");
        assertThatThrownBy(() -> parse("{a:[" + "1,".repeat(JsonParser.MOST_VALUES) + "]}"))
                .hasMessageContaining("500000 values");
    }

    @Test
    void agreesWithGsonOnStrictJsonAndNeverCrashesOnDamage() {
        Random random = new Random(4);
        Gson gson = new Gson();
        for (int i = 0; i < 3000; i++) {
            String text = gson.toJson(Map.of("root", randomJson(random, 3)));
            assertThat(gson.toJsonTree(Coercion.frozen(parse(text)))).isEqualTo(gson.fromJson(text, JsonElement.class));

            StringBuilder damaged = new StringBuilder(text);
            damaged.setCharAt(random.nextInt(text.length()), "{}[]\",:\\/*'$ux".charAt(random.nextInt(14)));
            try {
                parse(damaged.substring(0, random.nextBoolean() ? text.length() : random.nextInt(text.length())));
            } catch (JobException e) {
                assertThat(e).hasMessageMatching("job\\.json:\\d+:\\d+: .*");
            }
        }
    }

    private static Object randomJson(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 5)) {
            case 0 -> random.nextBoolean();
            case 1 -> random.nextBoolean() ? (Object) random.nextLong() : (Object) (random.nextGaussian() * 1e9);
            case 2 -> randomText(random);
            case 3 ->
                Stream.generate(() -> randomJson(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> Map.of(randomText(random), randomJson(random, depth - 1));
        };
    }

    private static String randomText(Random random) {
        int[] codePoints = random.ints(random.nextInt(8), 0, 300).toArray();
        return new String(codePoints, 0, codePoints.length);
    }
}
