package io.dataxosgi.kit.jdbc.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteModeTest {
    @ParameterizedTest
    @CsvSource({
        "INSERT,INSERT",
        "insert  IGNORE,IGNORE",
        "insert low_priority ignore,IGNORE",
        "Replace,REPLACE",
        "update,UPDATE"
    })
    void wordsAreReadInAnyCase(String text, WriteMode.Action action) {
        assertThat(WriteMode.parse(text)).contains(new WriteMode(action, List.of()));
    }

    @Test
    void updateMayNameItsKey() {
        assertThat(WriteMode.parse("update(id, \"Day\")").orElseThrow().key()).containsExactly("id", "\"Day\"");
    }

    @Test
    void otherWordsAreRefused() {
        assertThat(WriteMode.parse("insert into other")).isEmpty();
    }
}
