package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import java.sql.SQLException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.sqlite.JDBC;

/** Reads SQLite files. */
@Component(service = Reader.class)
@DataxPlugin("sqlitereader")
public final class SqliteReader extends JdbcReader {
    public SqliteReader() {
        super(SqliteDialect.create());
    }

    @Deactivate
    void deactivate() throws SQLException {
        DriverConnection.deregister(new JDBC());
    }
}
