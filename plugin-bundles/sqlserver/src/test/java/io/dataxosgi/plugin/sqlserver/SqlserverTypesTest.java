package io.dataxosgi.plugin.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.RefusingPort;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What H2 cannot show: the real driver, and the types and errors as SQL Server's manuals give them. */
class SqlserverTypesTest {
    @Test
    void driverNamesAServerThatHangsUpAndNotThePassword(@TempDir Path folder) throws Exception {
        try (RefusingPort server = new RefusingPort()) {
            String url = "jdbc:sqlserver://127.0.0.1:" + server.port() + ";loginTimeout=1;password=in-the-url";

            TestRun run = new TestEngine(folder)
                    .with("sqlserverreader", new SqlserverReader())
                    .read(
                            "sqlserverreader",
                            "{'username': 'u', 'column': ['*'], 'connection': [{'jdbcUrl': '" + url
                                    + "', 'table': 't'}]}");

            assertThat(run.error())
                    .contains("cannot connect to jdbc:sqlserver://127.0.0.1:")
                    .hasLineCount(1);
            assertThat(run.error() + run.logText()).doesNotContain("in-the-url");
        }
    }

    @Test
    void urlMayAskForEncryptionButNotForReconnecting() {
        assertThat(SqlserverConnector.options(
                        new JdbcUrl("jdbc:sqlserver://h; Encrypt=true;connectRetryCount=3"), new Properties()))
                .doesNotContainKey("encrypt")
                .containsEntry("connectRetryCount", "0");
    }

    @Test
    void deactivationDeregistersTheDriver() throws SQLException {
        new SqlserverWriter().deactivate();

        assertThat(DriverManager.drivers()).noneMatch(SQLServerDriver.class::isInstance);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    tinyint          | -6   | 3          | 0 | smallint
    money            | 3    | 19         | 4 | decimal(19,4)
    varchar          | 12   | 50         | 0 | nvarchar(100)
    varchar          | 12   | 8000       | 0 | nvarchar(max)
    nvarchar         | -9   | 4000       | 0 | nvarchar(4000)
    ntext            | -16  | 1073741823 | 0 | nvarchar(max)
    uniqueidentifier | 1    | 36         | 0 | uniqueidentifier
    datetime         | 93   | 23         | 3 | datetime2(3)
    datetimeoffset   | -155 | 34         | 7 | datetimeoffset(7)
    geography        | -158 | 0          | 0 | varbinary(max)
    """)
    void typesAreCreatedWithoutLoss(String type, int jdbcType, int size, int scale, String created) {
        List<String> losses = new ArrayList<>();

        Schema.Column portable = new SqlserverTypes()
                .of(new Column("c", type, jdbcType, size, scale, true, false))
                .portable();

        assertThat(new SqlserverTypes().declare(portable, false, losses::add)).isEqualTo(created);
        assertThat(losses).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'', true",
        "([code] IS NOT NULL), true",
        "([code] IS NOT NULL AND [shop] IS NOT NULL), true",
        "([deleted]=(0)), false",
        "([code] IS NOT NULL AND [ended] IS NULL), false",
        "([other] IS NOT NULL), false"
    })
    void filteredIndexIsAKeyOnlyIfItLeavesOutNothingButNulls(String filter, boolean key) {
        assertThat(SqlserverCatalog.leavesOutOnlyNulls(filter, List.of("shop", "code")))
                .isEqualTo(key);
    }

    @Test
    void watermarkOfADatetimeIsComparedAsOne() {
        Column column = new Column("c", "datetime", Types.TIMESTAMP, 23, 3, true, false);

        assertThat(SqlserverTypes.constant(
                        "2025-01-01 09:00:00.0033333", column, local -> local.toInstant(ZoneOffset.UTC)))
                .isEqualTo("CAST(CAST('2025-01-01T09:00:00.0033333' AS datetime2(7)) AS datetime)");
    }

    @Test
    void bulkCopyChecksWhatAnInsertDoesAndOffersEachRowOnce() throws SQLException {
        List<Column> columns = List.of(
                new Column("id", "int", Types.INTEGER, 10, 0, false, true),
                new Column("at", "datetime2", Types.TIMESTAMP, 27, 7, true, false));
        BulkCopy.Rows rows = new BulkCopy.Rows(columns);
        rows.add(Arrays.asList(1L, null));

        SQLServerBulkCopyOptions options = BulkCopy.options(
                new InsertTarget("t", columns, List.of("id", "at"), new WriteMode(WriteMode.Action.INSERT, List.of())));

        assertThat(List.of(
                        options.isCheckConstraints(),
                        options.isFireTriggers(),
                        options.isKeepNulls(),
                        options.isKeepIdentity()))
                .containsOnly(true);
        assertThat(options.isUseInternalTransaction()).isFalse();
        assertThat(rows.getColumnOrdinals()).map(rows::getColumnType).containsExactly(Types.BIGINT, Types.NVARCHAR);
        assertThat(rows.next()).isTrue();
        assertThat(rows.getRowData()).containsExactly(1L, null);
        assertThat(rows.next()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "2627, 23000, DUPLICATE",
        "2628, 22001, BAD_VALUE",
        "547, 23000, CONSTRAINT",
        "1205, 40001, CONFLICT",
        "18456, S0001, LOGIN",
        "0, 08S01, CONNECTION",
        "1222, S0001, OTHER",
        "9002, S0002, OTHER"
    })
    void onlyFaultsOfARowMakeItDirty(int code, String state, Fault fault) {
        assertThat(new SqlserverConnector().classify(new SQLException("Msg " + code, state, code)))
                .isEqualTo(fault);
    }

    @ParameterizedTest
    @CsvSource({
        "EXEC report 7, true",
        "{call report(7)}, true",
        "SET NOCOUNT ON EXECUTE report, true",
        "SELECT id INTO #t FROM s; SELECT * FROM #t, true",
        "SELECT 1 FROM #missing, false",
        "SELECT executor FROM s, false"
    })
    void procedureOrTemporaryTableIsLeftToTheRead(String query, boolean left) {
        assertThat(SqlserverCatalog.mustRunToBeDescribed(query)).isEqualTo(left);
    }
}
