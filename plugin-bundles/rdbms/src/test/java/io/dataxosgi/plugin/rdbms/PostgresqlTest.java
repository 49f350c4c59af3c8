package io.dataxosgi.plugin.rdbms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.Accounts;
import io.dataxosgi.kit.jdbc.contract.ServerContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class PostgresqlTest extends RdbmsSuite implements Accounts, ServerContract.OnPostgresql, TableContract.OnPostgresql {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.POSTGRESQL, "--timezone=America/Denver");

    @BeforeEach
    void createSchema() throws SQLException {
        DatabaseServer server = SERVER.get();
        open(
                new org.postgresql.Driver(),
                server.jdbcUrl() + "?currentSchema=" + name,
                server.username(),
                server.password());
        db.execute("CREATE SCHEMA " + name);
    }

    @Override
    public String collatedText() {
        return "varchar(20) COLLATE \"und-x-icu\"";
    }

    @Test
    void sequenceMovesPastTheWrittenIds() {
        db.create("t", "id serial, name text", List.of(List.of(5, "a")));

        assertThat(db.query("SELECT nextval('t_id_seq')")).containsExactly("6");
    }

    @Test
    void valuesWithAndWithoutAJavaFormAreKept() {
        assertKept(
                "a numeric, b timestamp, c timestamptz, d time, e date, f timestamp, g jsonb, h int[], i bit(8), j bit(1), k numeric, l timetz, m date",
                new BigDecimal("73100492857713905.410000000007"),
                SKIPPED,
                Instant.parse("2024-11-03T04:00:00.25Z"),
                "24:00:00",
                "infinity",
                "-infinity",
                "{\"a\": 1}",
                "{1,2}",
                "00100101",
                true,
                Double.NaN,
                "01:02:03+04",
                "0044-03-15 BC");
    }

    @Test
    void questionMarkMayBeAnOperator() {
        assertThat(db.engine()
                        .read("rdbmsreader", db.querySql("SELECT '{\"a\": 1}'::jsonb ? 'a'"))
                        .assertSucceeded()
                        .rows())
                .containsExactly(List.of(true));
    }

    @Test
    void tasksShareOneSnapshot() {
        openAccounts();
        db.execute("UPDATE acc_0 SET id = 100000 WHERE id = 0");
        assertOfTheStart(db.run(paying(accounts("splitPk", "id").channels(8), () -> {})));
    }
}
