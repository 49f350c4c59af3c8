package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Reads MySQL and MariaDB. */
@Component(service = Reader.class)
@DataxPlugin("mysqlreader")
public final class MysqlReader extends JdbcReader {
    private static final Parameter<Boolean> CHECK_SLAVE = Parameter.flag(
                    "checkSlave",
                    "Whether to pass over a read-only replica that is stopped, or still lacks rows of yesterday.")
            .orElse(false);

    public MysqlReader() {
        super(new MysqlDialect());
    }

    @Override
    public PluginSpec spec() {
        return super.spec().with(List.of(CHECK_SLAVE));
    }

    @Override
    protected void checkServer(Session session, Config config) throws SQLException {
        if (!config.get(CHECK_SLAVE)
                || !session.query("SELECT @@read_only", row -> row.getBoolean(1))
                        .get(0)) {
            return;
        }
        for (long lag : lags(session)) {
            if (lag == Long.MAX_VALUE
                    || lag
                            > LocalTime.now(session.context().zone("checkSlave has to know when midnight was"))
                                    .toSecondOfDay()) {
                throw new SQLException("checkSlave finds that this replica is stopped, or has not reached midnight");
            }
        }
    }

    @Override
    public void checkSources(Session session, Config config, Map<String, String> queries) throws SQLException {
        DaylightSavingCheck.check(session, config, queries);
    }

    @Deactivate
    void deactivate() {
        MysqlConnector.release();
    }

    /** MySQL before 8.0.22 knows only the second statement, and from 8.4 only the first. */
    private static List<Long> lags(Session session) throws SQLException {
        try {
            return session.query("SHOW REPLICA STATUS", MysqlReader::lag);
        } catch (SQLException e) {
            if (session.dialect().classify(e) != Fault.SYNTAX) {
                throw e;
            }
            return session.query("SHOW SLAVE STATUS", MysqlReader::lag);
        }
    }

    /** In seconds. A replica that is not running reports none. */
    private static long lag(ResultSet status) throws SQLException {
        boolean oldWords = Column.all(status.getMetaData()).stream()
                .anyMatch(column -> column.name().equals("Seconds_Behind_Master"));
        long seconds = status.getLong(oldWords ? "Seconds_Behind_Master" : "Seconds_Behind_Source");
        return status.wasNull() ? Long.MAX_VALUE : seconds;
    }
}
