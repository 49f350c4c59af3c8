package io.dataxosgi.kit.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableNamesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t_[0-3]|t_0 t_1 t_2 t_3",
                "t_[08-10]|t_08 t_09 t_10",
                "t_[10-08]|t_08 t_09 t_10",
                "shop.t[9-10]_old|shop.t9_old shop.t10_old",
                "a, b_[1-2],,c|a b_1 b_2 c",
                "`t_[0-1]`|`t_[0-1]`",
                "\"a,b\",c|\"a,b\" c"
            })
    void rangesAndCommasExpand(String entry, String tables) {
        assertThat(TableNames.expand(List.of(entry))).containsExactly(tables.split(" "));
    }

    @Test
    void rangePastTheLimitIsRefusedWithoutBeingBuilt() {
        assertThat(TableNames.expand(List.of("t[1-10000]"))).hasSize(TableNames.LIMIT);
        assertThatThrownBy(() -> TableNames.expand(List.of("t[0-99999999999999999999]")))
                .hasMessageContaining("more than 10000");
        assertThatThrownBy(() -> TableNames.expand(List.of("t[1-10000]", "u[1-1]")))
                .hasMessageContaining("u[1-1]");
    }

    @Test
    void partsOfANameLoseTheirQuotes() {
        assertThat(TableNames.parts("shop.\"a.\"\"b\"")).containsExactly("shop", "a.\"b");
        assertThat(TableNames.parts("`my db`.[t 1]")).containsExactly("my db", "t 1");
    }
}
