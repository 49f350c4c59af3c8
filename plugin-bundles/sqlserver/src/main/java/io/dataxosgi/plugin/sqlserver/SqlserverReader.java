package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import java.sql.SQLException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Reads Microsoft SQL Server. */
@Component(service = Reader.class)
@DataxPlugin("sqlserverreader")
public final class SqlserverReader extends JdbcReader {
    public SqlserverReader() {
        this(SqlserverDialect.create());
    }

    SqlserverReader(Dialect dialect) {
        super(dialect);
    }

    @Deactivate
    void deactivate() throws SQLException {
        SqlserverConnector.release();
    }
}
