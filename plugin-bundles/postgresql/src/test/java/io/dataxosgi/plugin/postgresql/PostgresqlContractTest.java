package io.dataxosgi.plugin.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.BulkContract;
import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.ServerContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.kit.jdbc.contract.WritingContract;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresqlContractTest extends PostgresqlFixture
        implements ReadingContract,
                WritingContract,
                SplittingContract,
                ServerContract.OnPostgresql,
                BulkContract,
                TableContract.OnPostgresql {
    @Override
    public String collatedText() {
        return "varchar(20) COLLATE \"und-x-icu\"";
    }

    @Override
    public List<String> columnTypes() {
        return List.of(
                "smallint NOT NULL",
                "bigint",
                "numeric(5,2)",
                "numeric",
                "real",
                "float8",
                "boolean",
                "varchar(5)",
                "char(5)",
                "text",
                "bytea",
                "bit(8)",
                "varbit(4)",
                "date",
                "time",
                "timestamp(3)",
                "timestamptz",
                "interval",
                "jsonb",
                "int[]",
                "money");
    }

    @Test
    void keysOfTypesThatOnlyPostgresqlHasAreReadOnce() {
        db.execute("CREATE TYPE mood AS ENUM ('sad', 'ok', 'glad')", "CREATE TYPE pair AS (a int, b int)", """
                CREATE TABLE t AS SELECT n, md5(n::text)::uuid AS u, (enum_range(NULL::mood))[n % 4] AS e, ARRAY[n % 7, n] AS a,
                n::text::char(5) AS c, n::bit(8) AS b, ROW(nullif(n % 3, 0), NULL)::pair AS p, to_json(n) AS j,
                CASE WHEN n < 20 THEN 'infinity' WHEN n < 40 THEN 'NaN' ELSE n::float8 END AS f,
                timestamptz '2024-11-03 05:00Z' + n * interval '1 minute' AS z FROM generate_series(1, 100) n""");
        for (String key : List.of("u", "e", "a", "c", "b", "p", "f", "z", "n % 10")) {
            assertThat(assertEachRowOnce(key, 2)).as(key).isGreaterThan(1);
        }
        assertThat(db.read("t", "splitPk", "j").error()).contains("cannot split t by j", "json");
    }
}
