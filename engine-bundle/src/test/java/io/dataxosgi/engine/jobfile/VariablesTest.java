package io.dataxosgi.engine.jobfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest {
    private final List<String> warnings = new ArrayList<>();

    private String substitute(String text, Map<String, String> values) {
        return Variables.substitute("job.json", text, values, warnings::add);
    }

    @Test
    void wholeTokensAreReplacedOnce() {
        Map<String, String> values = Map.of("dt", "${n}\\", "n", "4", "none", "");

        assertThat(substitute("{a: $n} ${dt} $dt2 [${none}] V$SESSION", values))
                .isEqualTo("{a: 4} ${n}\\ $dt2 [] V$SESSION");
        assertThat(warnings).isEmpty();
    }

    @Test
    void unsetBracedVariableStaysWithAWarning() {
        assertThat(substitute("\n${dt} ${dt}", Map.of())).isEqualTo("\n${dt} ${dt}");
        assertThat(warnings).singleElement().asString().startsWith("job.json:2: ${dt} is not set");
    }
}
