package io.dataxosgi.plugin.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.RefusingPort;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import oracle.jdbc.OracleTypes;
import oracle.jdbc.driver.JavaToJavaConverter;
import oracle.sql.TIMESTAMP;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What H2 cannot show: the real driver, and the types and errors as Oracle's manuals give them. */
class OracleTypesTest {
    @Test
    void driverNamesAServerThatHangsUpAndNotThePassword(@TempDir Path folder) throws Exception {
        try (RefusingPort server = new RefusingPort()) {
            String url = "jdbc:oracle:thin:scott/inTheUrl@//127.0.0.1:" + server.port() + "/shop";

            TestRun run = new TestEngine(folder)
                    .with("oraclereader", new OracleReader())
                    .read(
                            "oraclereader",
                            "{'username': 'u', 'column': ['*'], 'connection': [{'jdbcUrl': '" + url
                                    + "', 'table': 't'}]}");

            assertThat(run.error())
                    .contains("cannot connect to jdbc:oracle:thin:@//127.0.0.1:", "that the server is up")
                    .hasLineCount(1);
            assertThat(run.error() + run.logText()).doesNotContain("inTheUrl");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    number                         | 2    | 0          | -127 | DECIMAL   | NUMBER                            | NUMBER
    number                         | 2    | 126        | -127 | DECIMAL   | NUMBER                            | FLOAT(126)
    number                         | 2    | 38         | 0    | DECIMAL   | NUMBER(38,0)                      | NUMBER(38,0)
    number                         | 2    | 18         | 0    | LONG      | NUMBER(19)                        | NUMBER(18,0)
    number                         | 2    | 5          | -2   | DECIMAL   | NUMBER(7,0)                       | NUMBER(5,-2)
    number                         | 2    | 2          | 5    | DECIMAL   | NUMBER(5,5)                       | NUMBER(2,5)
    binary_float                   | 100  | 0          | 0    | FLOAT     | BINARY_FLOAT                      | binary_float
    date                           | 93   | 7          | 0    | DATE_TIME | DATE                              | date
    timestamp with time zone       | -101 | 0          | 6    | INSTANT   | TIMESTAMP(6) WITH TIME ZONE       | timestamp(6) with time zone
    timestamp with local time zone | -102 | 0          | 3    | INSTANT   | TIMESTAMP(3) WITH TIME ZONE       | timestamp(3) with local time zone
    varchar2                       | 12   | 4000       | 0    | TEXT      | VARCHAR2(4000 CHAR)               | VARCHAR2(4000 CHAR)
    nvarchar2                      | -9   | 2000       | 0    | TEXT      | CLOB                              | nvarchar2(2000)
    raw                            | -3   | 16         | 0    | BYTES     | RAW(16)                           | raw(16)
    long raw                       | -4   | 0          | 0    | BYTES     | BLOB                              | BLOB
    intervalds                     | -104 | 2          | 6    | TEXT      | CLOB                              | INTERVAL DAY(9) TO SECOND(6)
    """)
    void typesAreCreatedAndStagedWithoutLoss(
            String type, int jdbcType, int size, int scale, Kind kind, String created, String staged) {
        Column column = new Column("C", type, jdbcType, size, scale, true, false);
        List<String> losses = new ArrayList<>();

        Schema.Column portable = new OracleMappings().of(column).portable();

        assertThat(portable.kind()).isEqualTo(kind);
        assertThat(new OracleMappings().declare(portable, false, losses::add)).isEqualTo(created);
        assertThat(losses).isEmpty();
        assertThat(OracleGuarantees.type(column, false)).isEqualTo(staged);
    }

    @Test
    void charIsStagedInTheUnitOfItsTarget() {
        Column column = new Column("C", "char", 1, 5, 0, true, false);

        assertThat(OracleGuarantees.type(column, true)).isEqualTo("CHAR(5 CHAR)");
        assertThat(OracleGuarantees.type(column, false)).isEqualTo("CHAR(5 BYTE)");
    }

    @ParameterizedTest
    @CsvSource({"nchar, '北a  '", "nvarchar2, 北a"})
    void ncharIsBoundAsItIsStored(String type, String bound) {
        assertThat(OracleMappings.padded("北a", new Column("C", type, -15, 4, 0, true, false)))
                .isEqualTo(bound);
    }

    @ParameterizedTest
    @CsvSource({
        "CREATE TABLE, true, true, ''",
        "CREATE TABLE|UNLIMITED TABLESPACE, true, false, ''",
        "CREATE TABLE, true, false, a QUOTA on the default tablespace",
        "CREATE SESSION, true, true, CREATE TABLE",
        "CREATE ANY TABLE|CREATE ANY INDEX|SELECT ANY TABLE|INSERT ANY TABLE, false, false, UPDATE ANY TABLE|DELETE ANY TABLE"
    })
    void ledgerNeedsRightsAndRoom(String privileges, boolean own, boolean quota, String missing) {
        assertThat(String.join("|", new TableRights(List.of(privileges.split("\\|")), own, quota).missing()))
                .isEqualTo(missing);
    }

    @Test
    void mergeComparesADateKeyWithADate() {
        List<Column> columns = List.of(
                new Column("D", "date", 93, 7, 0, false, false), new Column("T", "timestamp", 93, 0, 6, true, false));

        assertThat(OracleWriting.oneRow(columns, List.of("a", "b"), "?"))
                .isEqualTo("(SELECT CAST(? AS DATE) a, ? b FROM DUAL) datax_new");
    }

    /** The first is an hour that the JVM's zone skips, and the second a day that the Julian calendar counts otherwise. */
    @ParameterizedTest
    @ValueSource(strings = {"2024-03-10T02:30:00.123456789", "1500-03-01T00:00:00"})
    void driverEncodesATimeAsItIs(LocalDateTime time) throws SQLException {
        byte[] sent = JavaToJavaConverter.convert(time, TIMESTAMP.class, null, null, null)
                .getBytes();

        assertThat(List.of(sent[2] + 0, sent[3] + 0, sent[4] - 1))
                .containsExactly(time.getMonthValue(), time.getDayOfMonth(), time.getHour());
        assertThat(new TIMESTAMP(sent).toLocalDateTime()).isEqualTo(time);
    }

    @Test
    void typeWithoutATextIsRefusedWithTheWayOut() {
        assertThatThrownBy(() -> new OracleMappings()
                        .of(new Column("DOC", "sys.xmltype", OracleTypes.OPAQUE, 0, 0, true, false)))
                .hasMessageContaining("XMLSERIALIZE(CONTENT DOC AS CLOB)");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 23000, DUPLICATE",
        "12899, 72000, BAD_VALUE",
        "1722, 42000, BAD_VALUE",
        "20001, 72000, CONSTRAINT",
        "60, 61000, CONFLICT",
        "1017, 72000, LOGIN",
        "3113, 08006, CONNECTION",
        "18714, 08006, CONNECTION",
        "1476, 22012, OTHER",
        "1653, 72000, OTHER"
    })
    void onlyFaultsOfARowMakeItDirty(int code, String state, Fault fault) {
        assertThat(new OracleConnector().classify(new SQLException("ORA-" + code, state, code)))
                .isEqualTo(fault);
    }
}
