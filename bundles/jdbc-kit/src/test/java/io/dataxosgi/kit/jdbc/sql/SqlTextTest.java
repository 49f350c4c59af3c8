package io.dataxosgi.kit.jdbc.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            truncate t                                    | T          | true
            truncate table only "t" restart identity cascade | t       | true
            truncate a, shop.t                            | shop."t"   | true
            truncate t                                    | shop.t     | true
            delete from `t`                               | t          | true
            delete from t where 1=1                       | t          | true
            drop table if exists a, t cascade             | t          | true
            truncate staging.t                            | t          | false
            truncate staging.t                            | shop.t     | false
            truncate t2                                   | t          | false
            delete from t where day =                     | t          | false
            delete from t where 1=1 and day = 5           | t          | false
            delete from t limit 10                        | t          | false
            delete t from t join u using (id)             | t          | false
            delete from t partition (p1)                  | t          | false
            alter table t truncate partition p1           | t          | false
            """)
    void onlyAStatementThatLeavesNoRowOfTheTableEmptiesIt(String words, String table, boolean empties) {
        assertThat(SqlText.empties(words, table)).isEqualTo(empties);
    }
}
