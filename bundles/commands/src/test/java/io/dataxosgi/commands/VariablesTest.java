package io.dataxosgi.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class VariablesTest {
    private static Map<String, String> parse(String... texts) throws MisuseException {
        return Variables.parse(List.of(texts));
    }

    @Test
    void quotesGroupWordsAndAreRemoved() throws Exception {
        assertThat(parse("-Da=1  -Db='x y'\t\"-Dc=it's\" -Dd=x\\ y -De= -Df -Dg=a=b"))
                .isEqualTo(Map.of("a", "1", "b", "x y", "c", "it's", "d", "x y", "e", "", "f", "", "g", "a=b"));
    }

    @Test
    void aBackslashFollowsTheRulesOfItsQuotes() throws Exception {
        assertThat(parse("-Da='\\n' -Db=\"\\n\\$\\\"\\\\\" -Dc=\\n -Dd=x\\\ny"))
                .isEqualTo(Map.of("a", "\\n", "b", "\\n$\"\\", "c", "n", "d", "xy"));
    }

    @Test
    void nothingIsExpandedOrRun() throws Exception {
        assertThat(parse("-Da=$(id);*|`id`$HOME")).isEqualTo(Map.of("a", "$(id);*|`id`$HOME"));
    }

    @Test
    void theLastDefinitionWins() throws Exception {
        assertThat(parse("-Da=1 -Db=2", "-Da=3")).isEqualTo(Map.of("a", "3", "b", "2"));
    }

    @Test
    void anyValueSurvivesEachWayOfQuotingIt() throws Exception {
        Random random = new Random(7);
        String alphabet = "ab =-'\"\\$`\t\n;北";
        for (int round = 0; round < 2_000; round++) {
            String value = random.ints(random.nextInt(12), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(Collectors.joining());
            String single = "'" + value.replace("'", "'\\''") + "'";
            String doubled = '"' + value.replaceAll("[\"\\\\$`]", "\\\\$0") + '"';
            assertThat(parse("-Da=" + single + " -Db=" + doubled)).isEqualTo(Map.of("a", value, "b", value));
        }
    }

    @Test
    void aStrayWordIsRefusedWithoutBeingShown() {
        assertThatThrownBy(() -> parse("-Dpassword=open sesame"))
                .hasMessageContaining("word 2 of -p")
                .hasMessageNotContaining("sesame");
    }

    @Test
    void anOpenQuoteIsRefused() {
        assertThatThrownBy(() -> parse("-Da='x")).hasMessageContaining("never closed");
    }
}
