package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.plugin.mysql.MysqlReader;
import io.dataxosgi.plugin.mysql.MysqlWriter;
import io.dataxosgi.plugin.postgresql.PostgresqlReader;
import io.dataxosgi.plugin.postgresql.PostgresqlWriter;
import io.dataxosgi.plugin.select.Select;
import io.dataxosgi.plugin.sqlite.SqliteWriter;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Servers that keep a log of changes, and mirrors between their databases. */
abstract class Mirrors {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(
            ServerKind.POSTGRESQL, "--wal_level=logical", "--max_replication_slots=200", "--wal_sender_timeout=1s");

    @RegisterExtension
    static final SharedServer MARIADB =
            new SharedServer(ServerKind.MARIADB, "--log-bin=log", "--binlog-format=ROW", "--binlog-row-metadata=FULL");

    /** Before version 9.6, the log lacks what a foreign key cascades to. */
    @RegisterExtension
    static final SharedServer MYSQL = new SharedServer(
            ServerKind.MYSQL,
            "--log-bin=log",
            "--sync-binlog=0",
            "--binlog-row-metadata=FULL",
            "--gtid-mode=ON",
            "--enforce-gtid-consistency=ON",
            "--loose-innodb-native-foreign-keys=ON");

    Path folder;
    TestEngine engine;
    private final List<Database> opened = new ArrayList<>();
    private final List<TestRun> started = new ArrayList<>();

    @BeforeEach
    void startEngine(@TempDir Path temporary) {
        folder = temporary;
        engine = new TestEngine(folder)
                .with("postgresqlreader", new PostgresqlReader())
                .with("postgresqlwriter", new PostgresqlWriter())
                .with("mysqlreader", new MysqlReader())
                .with("mysqlwriter", new MysqlWriter())
                .with("sqlitewriter", new SqliteWriter())
                .with("select", new Select());
    }

    @AfterEach
    void end() throws SQLException {
        started.forEach(run -> run.cancel().await());
        for (Database database : opened) {
            database.close();
        }
    }

    Database create(String kind, String... statements) throws SQLException {
        Database database = switch (kind) {
            case "postgresql" -> Database.wholePostgresql(POSTGRESQL.get());
            case "mariadb" -> Database.mysql(MARIADB.get());
            case "mysql" -> Database.mysql(MYSQL.get());
            default -> Database.sqlite(folder);
        };
        opened.add(database);
        return database.execute(statements);
    }

    /** A mirror that has made its first copy. */
    Mirror mirror(Database source, String targetKind) throws SQLException {
        Mirror mirror = new Mirror(source, create(targetKind));
        mirror.run().assertSucceeded();
        return mirror;
    }

    static void await(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(25))
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(assertion);
    }

    final class Mirror {
        final Database source;
        final Database target;
        final Map<String, Object> ofReader = new HashMap<>(Map.of("mirror", "once"));
        final Map<String, Object> ofWriter = new HashMap<>();
        UnaryOperator<TestJob> edit = job -> job;

        Mirror(Database source, Database target) {
            this.source = source;
            this.target = target;
        }

        TestJob job() {
            return edit.apply(source.migratingTo(target, ofReader, ofWriter));
        }

        TestRun run() {
            return engine.run(job());
        }

        TestRun run(MirrorOrder.Action action, String... recopy) {
            return start(action, recopy).await();
        }

        TestRun recopy(String... tables) {
            return run(MirrorOrder.Action.RUN, tables);
        }

        TestRun restart() {
            return engine.run(job(), JobRequest::withRestart);
        }

        TestRun start(MirrorOrder.Action action, String... recopy) {
            TestRun run = engine.start(job(), request -> request.withMirror(new MirrorOrder(action, List.of(recopy))));
            started.add(run);
            return run;
        }

        /** Changes the source, runs, and compares all values of both sides. */
        TestRun apply(String... statements) throws SQLException {
            source.execute(statements);
            TestRun run = run().assertSucceeded();
            assertEqual();
            return run;
        }

        /** The same, for changes that must be followed without copying a table again. */
        void applyWithoutCopy(String... statements) throws SQLException {
            assertThat(apply(statements).report().notes()).noneMatch(note -> note.startsWith("Copied"));
        }

        void applyByCopy(String table, String... statements) throws SQLException {
            assertThat(apply(statements).report().notes())
                    .anyMatch(note -> note.startsWith("Copied") && note.contains(table));
        }

        void assertEqual() {
            engine.verify(job()).assertSucceeded();
        }

        /** Waits until a query gives the same on both sides, while a run follows. */
        void awaitSame(TestRun following, String query) {
            await(() -> {
                if (following.hasEnded()) {
                    throw new IllegalStateException(following.report().errors() + following.logText());
                }
                assertThat(target.takes(query) ? target.query(query) : List.of("no table"))
                        .isEqualTo(source.query(query));
            });
        }
    }
}
