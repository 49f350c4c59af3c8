package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import org.osgi.service.component.annotations.Component;

/** Reads SQLite files. */
@Component(service = Reader.class)
@DataxPlugin("sqlitereader")
public final class SqliteReader extends JdbcReader {
    public SqliteReader() {
        super(SqliteConnector.dialect());
    }
}
