package io.dataxosgi.itests.types;

import io.dataxosgi.format.hive.HiveTextFormat;
import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.orc.OrcFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.plugin.jsonfile.JsonFileReader;
import io.dataxosgi.plugin.jsonfile.JsonFileWriter;
import io.dataxosgi.plugin.mysql.MysqlReader;
import io.dataxosgi.plugin.mysql.MysqlWriter;
import io.dataxosgi.plugin.postgresql.PostgresqlReader;
import io.dataxosgi.plugin.postgresql.PostgresqlWriter;
import io.dataxosgi.plugin.select.Select;
import io.dataxosgi.plugin.sqlite.SqliteReader;
import io.dataxosgi.plugin.sqlite.SqliteWriter;
import io.dataxosgi.plugin.txtfile.TxtFileReader;
import io.dataxosgi.plugin.txtfile.TxtFileWriter;
import io.dataxosgi.store.hdfs.HdfsReader;
import io.dataxosgi.store.hdfs.HdfsStore;
import io.dataxosgi.store.hdfs.HdfsWriter;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** An empty database of each kind, and an engine with their connectors and those for files. */
abstract class Stores {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @RegisterExtension
    static final SharedServer MARIADB = new SharedServer(ServerKind.MARIADB, "--sql-mode=");

    @RegisterExtension
    static final SharedServer MYSQL = new SharedServer(ServerKind.MYSQL);

    Path folder;
    TestEngine engine;
    Database postgresql;
    Database mariadb;
    Database mysql;
    Database sqlite;

    @BeforeEach
    void connect(@TempDir Path temporary) throws SQLException {
        folder = temporary;
        postgresql = Database.postgresql(POSTGRESQL.get());
        mariadb = Database.mysql(MARIADB.get());
        mysql = Database.mysql(MYSQL.get());
        sqlite = Database.sqlite(folder);
        engine = new TestEngine(folder)
                .with("postgresqlreader", new PostgresqlReader())
                .with("postgresqlwriter", new PostgresqlWriter())
                .with("mysqlreader", new MysqlReader())
                .with("mysqlwriter", new MysqlWriter())
                .with("sqlitereader", new SqliteReader())
                .with("sqlitewriter", new SqliteWriter())
                .with("select", new Select())
                .with("file", new LocalStore())
                .with("hdfs", new HdfsStore())
                .with("csv", new TextFormat.Csv())
                .with("text", new TextFormat.Plain())
                .with("json", new JsonFormat.Array())
                .with("jsonl", new JsonFormat.Lines())
                .with("orc", new OrcFormat())
                .with("parquet", new ParquetFormat())
                .with("hivetext", new HiveTextFormat.Plain())
                .with("txtfilereader", new TxtFileReader())
                .with("txtfilewriter", new TxtFileWriter())
                .with("jsonfilereader", new JsonFileReader())
                .with("jsonfilewriter", new JsonFileWriter())
                .with("hdfsreader", new HdfsReader())
                .with("hdfswriter", new HdfsWriter());
    }

    @AfterEach
    void disconnect() throws SQLException {
        for (Database database : List.of(postgresql, mariadb, mysql, sqlite)) {
            database.close();
        }
    }
}
