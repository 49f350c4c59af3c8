package io.dataxosgi.kit.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The messages of the servers that tests cannot start. */
class BadColumnFinderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORA-01400: cannot insert NULL into (\"SHOP\".\"T\".\"B\"); https://docs.oracle.com/error-help/db/ora-01400/",
                "ORA-01407: cannot update (\"SHOP\".\"T\".\"B\") to NULL",
                "ORA-12899: value too large for column \"SHOP\".\"T\".\"B\" (actual: 4, maximum: 3)",
                "Cannot insert the value NULL into column 'B', table 'shop.dbo.t'; column does not allow nulls. INSERT fails",
                "String or binary data would be truncated in table 'shop.dbo.t', column 'B'. Truncated value: 'abc'"
            })
    void messageNamesTheColumn(String message) {
        List<Column> columns = Stream.of("A", "B", "T")
                .map(name -> new Column(name, "", 3, 0, false, false))
                .toList();

        assertThat(new BadColumnFinder(columns, List.of())
                        .place(new DataException("refused", message))
                        .column())
                .isEqualTo(1);
    }
}
