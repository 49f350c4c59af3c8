package io.dataxosgi.kit.streamload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.contract.OwnServer;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The contract on an {@link OwnServer} of Doris or StarRocks, whose HTTP port is in {@code DATAX_TEST_DORIS_LOAD_URL}. */
@EnabledIfEnvironmentVariable(named = "DATAX_TEST_DORIS_LOAD_URL", matches = ".+")
class OwnClusterTest implements ConnectorContract {
    private TestDatabase db;
    private AutoCloseable tidying;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        OwnServer own = OwnServer.of("doris").orElseThrow();
        TestEngine engine = new TestEngine(folder)
                .with("mysqlreader", new JdbcReader(MysqlProtocolConnector.dialect("Doris")) {})
                .with("mysqlwriter", new StreamLoadWriter(StreamLoadTest.PRODUCT) {});
        db = new TestDatabase("mysql", engine, new NonRegisteringDriver(), own.url(), own.user(), own.password());
        tidying = OwnServer.tidying(db);
    }

    @AfterEach
    void tidy() throws Exception {
        tidying.close();
    }

    @Override
    public TestEngine engine() {
        return db.engine();
    }

    @Override
    public Table create(List<Kind> columns) {
        String name = "t" + UUID.randomUUID().toString().replace("-", "");
        db.execute("CREATE TABLE " + name + " (c0 bigint, c1 "
                + switch (columns.get(1)) {
                    case BOOLEAN -> "boolean";
                    case LONG -> "bigint";
                    case DECIMAL -> "decimal(38,12)";
                    case DATE -> "date";
                    case DATE_TIME, INSTANT -> "datetime";
                    default -> "varchar(20000)";
                }
                + ") DUPLICATE KEY (c0) DISTRIBUTED BY HASH (c0) BUCKETS 1 PROPERTIES ('replication_num' = '1')");
        return Table.writtenBy(
                        db.writer(),
                        db.table(
                                name,
                                "loadUrl",
                                System.getenv("DATAX_TEST_DORIS_LOAD_URL"),
                                "database",
                                db.query("SELECT DATABASE()").get(0),
                                "loadProps",
                                Map.of("format", "json")))
                .readBy(db.reader(), db.table(name, "splitPk", "c0"));
    }

    @Override
    public Object misfit() {
        return "x".repeat(30_000);
    }

    @Override
    public int fractionDigits() {
        return 0;
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return Set.of(Kind.LONG, Kind.DECIMAL, Kind.TEXT, Kind.DATE, Kind.DATE_TIME)
                .contains(kind);
    }

    @Override
    public Object storedAs(Object value) {
        return value instanceof byte[] bytes && bytes.length > 0
                ? new BigInteger(1, bytes).toString().getBytes(UTF_8)
                : value;
    }
}
