package io.dataxosgi.itests.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a mirror does with rows, from each source into each target. */
class MirrorTest extends Mirrors {
    private static final String ACCOUNTS =
            "CREATE TABLE accounts (id int PRIMARY KEY, owner varchar(20) UNIQUE, balance bigint NOT NULL)";
    private static final String TOTAL = "SELECT count(*), sum(balance) FROM accounts";

    @ParameterizedTest
    @CsvSource({
        "postgresql,postgresql",
        "postgresql,mariadb",
        "postgresql,sqlite",
        "mariadb,postgresql",
        "mysql,mysql",
        "mysql,sqlite"
    })
    void seededChangesOfKeysUniqueValuesAndKeylessRowsLeaveTheTargetEqual(String from, String to) throws Exception {
        Database source = create(
                from,
                ACCOUNTS,
                "CREATE TABLE pairs (a int, b varchar(5), v int, PRIMARY KEY (b, a))",
                "CREATE TABLE bag (word varchar(9), amount decimal(20,1), share float)",
                "INSERT INTO accounts VALUES (1, 'ann', 10), (2, 'bob', 20), (3, 'cy', 30)",
                "INSERT INTO bag VALUES ('a', 1, 0.1), ('a', 1, 0.1), ('A', 1, 0.1), ('a ', 1, 0.1), (NULL, NULL, NULL), ('b', 9007199254740993, 1), ('b', 9007199254740992, 1)");
        boolean postgresql = from.equals("postgresql");
        source.execute(postgresql ? "ALTER TABLE bag REPLICA IDENTITY FULL" : "DO 1");
        Mirror mirror = mirror(source, to);
        String one = postgresql ? "ctid = (SELECT min(ctid) FROM bag WHERE %s)" : "%s LIMIT 1";
        mirror.applyWithoutCopy(
                "BEGIN",
                "UPDATE accounts SET owner = NULL WHERE id = 1",
                "UPDATE accounts SET owner = 'ann' WHERE id = 2",
                "UPDATE accounts SET owner = 'bob' WHERE id = 1",
                "UPDATE accounts SET id = 4 WHERE id = 3",
                "INSERT INTO accounts VALUES (3, 'di', 1)",
                "UPDATE accounts SET balance = 2 WHERE id = 3",
                "DELETE FROM accounts WHERE id = 3",
                "SAVEPOINT s",
                "DELETE FROM accounts",
                "ROLLBACK TO SAVEPOINT s",
                "COMMIT",
                "BEGIN",
                "DELETE FROM accounts",
                "ROLLBACK",
                "DELETE FROM bag WHERE " + one.formatted("ascii(word) = 65"),
                "DELETE FROM bag WHERE " + one.formatted("length(word) = 1 AND amount = 1"),
                "UPDATE bag SET amount = 7 WHERE word IS NULL",
                "DELETE FROM bag WHERE amount = 9007199254740992");
        Random random = new Random(20);
        for (int i = 0; i < 1500; i++) {
            int id = random.nextInt(700);
            source.takes(
                    switch (random.nextInt(7)) {
                        case 0, 1 ->
                            "INSERT INTO accounts VALUES (" + id + ", 'o" + random.nextInt(900) + "', " + i + ")";
                        case 2 ->
                            "UPDATE accounts SET id = id + 1, owner = 'o" + random.nextInt(900) + "' WHERE id = " + id;
                        case 3 -> "DELETE FROM accounts WHERE id = " + id;
                        case 4 -> "INSERT INTO pairs VALUES (" + id + ", 'k" + id % 3 + "', 0)";
                        case 5 -> "UPDATE pairs SET v = v + 1 WHERE a < " + id / 20;
                        default -> "INSERT INTO bag VALUES ('r', " + id % 3 + ", 0.5)";
                    });
        }
        mirror.applyWithoutCopy();
        mirror.applyWithoutCopy(
                "UPDATE accounts SET balance = -balance",
                "UPDATE pairs SET b = 'z' WHERE a < 500",
                "DELETE FROM bag WHERE amount = 2",
                "TRUNCATE TABLE bag",
                "INSERT INTO bag VALUES ('new', 1, 1)");
        assertThat(mirror.run().assertSucceeded().totals().recordsRead()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"postgresql,mariadb", "mariadb,postgresql", "mysql,sqlite"})
    void underTransfersTheFirstCopyHandsOverAndNobodySeesHalfOfOne(String from, String to) throws Exception {
        Database source = create(
                from,
                ACCOUNTS,
                "CREATE TABLE moves (id int PRIMARY KEY)",
                IntStream.range(0, 2000)
                        .mapToObj(id -> "(" + id + ", NULL, 100)")
                        .collect(joining(", ", "INSERT INTO accounts VALUES ", "")));
        Mirror mirror = new Mirror(source, create(to));
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> transfers = CompletableFuture.runAsync(() -> transfer(source, stop));
        try {
            mirror.run().assertSucceeded();
            TestRun following = mirror.start(MirrorOrder.Action.FOLLOW);
            Set<List<String>> states = new HashSet<>();
            await(() -> {
                if (!mirror.target.query(TOTAL).equals(List.of("2000|200000")) || following.hasEnded()) {
                    throw new IllegalStateException(mirror.target.query(TOTAL) + " "
                            + following.cancel().logText());
                }
                states.add(mirror.target.query("SELECT count(*) FROM moves"));
                assertThat(states).hasSizeGreaterThan(5);
            });
            following.cancel().await();
        } finally {
            stop.set(true);
            transfers.join();
        }
        mirror.applyWithoutCopy();
    }

    private static void transfer(Database database, AtomicBoolean stop) {
        Random random = new Random(7);
        try {
            for (int move = 0; !stop.get(); move++) {
                database.execute(
                        "BEGIN",
                        "UPDATE accounts SET balance = balance - 3 WHERE id = " + random.nextInt(2000),
                        "INSERT INTO moves VALUES (" + move + ")",
                        "UPDATE accounts SET balance = balance + 3 WHERE id = " + random.nextInt(2000),
                        "COMMIT");
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @ParameterizedTest
    @CsvSource({"postgresql,postgresql", "mariadb,sqlite"})
    void aRefusedRowStopsTheStreamJustBeforeItsTransaction(String from, String to) throws Exception {
        Mirror mirror = mirror(create(from, ACCOUNTS), to);
        mirror.target.execute("CREATE UNIQUE INDEX once ON accounts (balance)");
        for (int id = 0; id < 100; id++) {
            mirror.source.execute("INSERT INTO accounts VALUES (" + id + ", NULL, " + id + "), (" + (1000 + id)
                    + ", NULL, " + (id == 70 ? 5 : 1000 + id) + ")");
        }
        mirror.edit = job -> job.setting("'errorLimit': {'record': 10}");

        assertThat(mirror.run().error()).contains("accounts", "duplicate key", "stops before");
        assertThat(mirror.target.query("SELECT count(*) FROM accounts")).containsExactly("140");
        mirror.target.execute("DROP INDEX once");
        assertThat(mirror.apply().totals().recordsWritten()).isEqualTo(60);
    }

    @Test
    void aTargetThatSomebodyElseHasChangedStopsTheStreamUntilThatTableIsCopiedAfresh() throws Exception {
        Mirror mirror = mirror(
                create(
                        "postgresql",
                        ACCOUNTS,
                        "CREATE TABLE notes (id int PRIMARY KEY REFERENCES accounts)",
                        "CREATE VIEW rich AS SELECT id FROM accounts",
                        "INSERT INTO accounts VALUES (1, 'ann', 1)",
                        "INSERT INTO notes VALUES (1)"),
                "postgresql");
        mirror.target.execute(
                "SET session_replication_role = replica", "DELETE FROM accounts", "RESET session_replication_role");
        mirror.source.execute("UPDATE accounts SET balance = 2");

        assertThat(mirror.run().error()).contains("does not have the row with the key [1]", "--recopy");
        assertThat(mirror.recopy("acounts").error()).contains("names no table");
        assertThat(mirror.recopy("accounts").assertSucceeded().report().notes())
                .containsExactly("Copied public.accounts");
        mirror.assertEqual();
        assertThat(mirror.target.query("SELECT * FROM rich")).containsExactly("1");
        assertThat(mirror.target.takes("INSERT INTO notes VALUES (2)")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"mariadb,mariadb", "mysql,postgresql", "mariadb,sqlite", "postgresql,postgresql"})
    void cascadesOfTheSourceHappenOnceInTheTarget(String from, String to) throws Exception {
        Database source = create(
                from,
                "CREATE TABLE land (code varchar(3) PRIMARY KEY)",
                "CREATE TABLE town (land varchar(3), id int, PRIMARY KEY (land, id), FOREIGN KEY (land) REFERENCES land (code) ON DELETE CASCADE ON UPDATE CASCADE)",
                "CREATE TABLE house (id int PRIMARY KEY, town int, land varchar(3), FOREIGN KEY (land, town) REFERENCES town (land, id) ON DELETE SET NULL ON UPDATE CASCADE)",
                "CREATE TABLE node (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES node (id) ON DELETE CASCADE)",
                "INSERT INTO land VALUES ('de'), ('fr'), ('it')",
                "INSERT INTO town VALUES ('de', 1), ('fr', 1), ('it', 1)",
                "INSERT INTO house VALUES (1, 1, 'de'), (2, 1, 'fr'), (3, 1, 'it')",
                "INSERT INTO node VALUES (1, NULL), (2, 1), (3, 2), (9, NULL)");
        Mirror mirror = mirror(source, to);

        mirror.applyWithoutCopy(
                "INSERT INTO town VALUES ('de', 2)",
                "INSERT INTO house VALUES (4, 2, 'de')",
                "DELETE FROM land WHERE code = 'de'",
                "UPDATE land SET code = 'FRA' WHERE code = 'fr'",
                "UPDATE house SET id = 22 WHERE id = 2",
                "INSERT INTO node VALUES (4, 3)",
                "DELETE FROM node WHERE id = 1");
        assertThat(mirror.target.query("SELECT id, land FROM house ORDER BY id"))
                .containsExactly("1|null", "3|it", "4|null", "22|FRA");
        if (!from.equals("postgresql")) {
            mirror.applyWithoutCopy(
                    "SET foreign_key_checks = 0",
                    "DELETE FROM land WHERE code = 'it'",
                    "INSERT INTO land VALUES ('it')",
                    "SET foreign_key_checks = 1");
            source.execute("DELETE FROM land WHERE code = 'it'");
            mirror.recopy("land").assertSucceeded();
            mirror.assertEqual();
            mirror.ofReader.put("exclude", List.of("land"));
            assertThat(mirror.run().error()).contains("town", "foreign key to land", "mirror that table too");
        }
    }

    @ParameterizedTest
    @CsvSource({"postgresql", "mariadb"})
    void triggersActOnceAndTheCutOverReadiesTheTargetForItsApplication(String kind) throws Exception {
        boolean postgresql = kind.equals("postgresql");
        Database source = create(
                kind,
                "CREATE TABLE item (id " + (postgresql ? "int GENERATED ALWAYS AS IDENTITY" : "int AUTO_INCREMENT")
                        + " PRIMARY KEY, name text)",
                "CREATE TABLE audit (id int PRIMARY KEY)",
                "CREATE SEQUENCE tickets");
        source.execute(
                postgresql
                        ? "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit VALUES (NEW.id); RETURN NEW; END';"
                                + " CREATE TRIGGER noting AFTER INSERT ON item FOR EACH ROW EXECUTE FUNCTION note()"
                        : "CREATE TRIGGER noting AFTER INSERT ON item FOR EACH ROW INSERT INTO audit VALUES (NEW.id)");
        String ticket = postgresql ? "SELECT nextval('tickets')" : "SELECT nextval(tickets)";
        Mirror mirror = mirror(source, kind);
        mirror.applyWithoutCopy("INSERT INTO item (name) VALUES ('a'), ('b')", ticket);
        source.execute("INSERT INTO item (name) VALUES ('c'), ('gone')", "DELETE FROM item WHERE id = 4");

        mirror.run(MirrorOrder.Action.CUT_OVER).assertSucceeded();
        mirror.run(MirrorOrder.Action.DROP).assertSucceeded();

        mirror.target.execute("INSERT INTO item (name) VALUES ('d')");
        assertThat(mirror.target.query("SELECT id FROM audit ORDER BY id")).containsExactly("1", "2", "3", "4", "5");
        assertThat(Long.parseLong(mirror.target.query(ticket).get(0))).isGreaterThan(1);
        assertThat(mirror.target.takes("SELECT 1 FROM datax_mirror")).isFalse();
        assertThat(mirror.run().error()).contains("already", "--replace");
    }

    @ParameterizedTest
    @CsvSource({"postgresql,another --name", "mariadb,another database"})
    void aMirrorOfTheSameNameFromAnotherDatabaseIsRefused(String kind, String advice) throws Exception {
        Mirror first = new Mirror(create(kind, ACCOUNTS), create("sqlite"));
        Mirror second = new Mirror(create(kind, ACCOUNTS), first.target);
        first.edit = job -> job.setting("'name': 'nightly'");
        second.edit = first.edit;
        first.run().assertSucceeded();

        assertThat(second.run().error()).contains(advice);
        first.applyWithoutCopy("INSERT INTO accounts VALUES (1, 'ann', 1)");
    }

    @ParameterizedTest
    @CsvSource({"postgresql", "mariadb"})
    void aSecondCopyOfAMirrorIsRefusedAndALostConnectionIsRetried(String kind) throws Exception {
        Mirror mirror = mirror(create(kind, ACCOUNTS), kind);
        TestRun following = mirror.start(MirrorOrder.Action.FOLLOW);
        mirror.source.execute("INSERT INTO accounts VALUES (1, 'ann', 1)");
        mirror.awaitSame(following, TOTAL);

        assertThat(mirror.run().error()).contains("another run of this job");
        assertThat(engine.withStateIn(folder.resolve("elsewhere"))
                        .run(mirror.job())
                        .error())
                .contains("another run of this mirror");
        for (Database side : List.of(mirror.source, mirror.target)) {
            side.endOtherSessions();
            mirror.source.execute("UPDATE accounts SET balance = balance + 1");
            mirror.awaitSame(following, TOTAL);
        }
    }

    @Test
    void aFirstCopyThatWasCutOffIsMadeAgain() throws Exception {
        Mirror mirror = new Mirror(
                create("postgresql", ACCOUNTS, "INSERT INTO accounts SELECT n, n, n FROM generate_series(1, 3000) n"),
                create("postgresql"));
        mirror.edit = job -> job.speed("{'channel': 1, 'record': 100}")
                .top("'core': {'transport': {'channel': {'speed': {'record': 100}}}}");
        TestRun first = mirror.start(MirrorOrder.Action.RUN);
        await(() -> assertThat(first.shown()).anyMatch(line -> line.contains(" task on ")));
        first.cancel().await();
        mirror.edit = job -> job;

        mirror.apply("DELETE FROM accounts WHERE id < 5");
        mirror.applyWithoutCopy("DELETE FROM accounts WHERE id < 9");
        assertThat(Migrations.tablesOf(mirror.target)).containsExactly("accounts", "datax_mirror");
    }

    @Test
    void aFilterTurnsAnUpdateIntoAnInsertOrADelete() throws Exception {
        Mirror mirror = new Mirror(
                create(
                        "postgresql",
                        ACCOUNTS,
                        "INSERT INTO accounts VALUES (1, 'ann', 1), (2, 'bob', 50), (3, 'cy', 60)"),
                create("sqlite"));
        mirror.edit = job -> job.through(
                "select",
                "{\"columns\": [\"id\", \"upper(owner) AS owner\", \"balance\"], \"where\": \"balance > 10\"}");
        assertThat(mirror.run().error()).contains("ALTER TABLE \"public\".\"accounts\" REPLICA IDENTITY FULL");
        mirror.apply("ALTER TABLE accounts REPLICA IDENTITY FULL");

        mirror.applyWithoutCopy(
                "UPDATE accounts SET balance = 55 - balance",
                "UPDATE accounts SET balance = 11 WHERE id = 3",
                "INSERT INTO accounts VALUES (4, 'di', 0)");
        assertThat(mirror.target.query("SELECT * FROM accounts ORDER BY id")).containsExactly("1|ANN|54", "3|CY|11");
        mirror.edit = job -> job;
        assertThat(mirror.run().error()).contains("transformers have changed", "--restart");
        mirror.restart().assertSucceeded();
        mirror.assertEqual();
    }

    @Test
    void aWriterThatCannotApplyDeletesIsRefusedAtValidation() throws Exception {
        TestJob job = TestJob.from(
                "postgresqlreader",
                "{'username': 'u', 'mirror': 'once', 'connection': [{'jdbcUrl': 'jdbc:postgresql://127.0.0.1:1/x'}]}");

        assertThat(engine.check(job, true).error()).contains("memorywriter cannot apply deletes");
    }

    @Test
    void tablesOfTheUsersOwnAreFilledOnlyIfTheyAreEmpty() throws Exception {
        Mirror mirror = new Mirror(
                create("mariadb", ACCOUNTS, "INSERT INTO accounts VALUES (1, 'ann', 1)"),
                create(
                        "postgresql",
                        "CREATE TABLE accounts (balance numeric, owner text, id bigint PRIMARY KEY)",
                        "INSERT INTO accounts VALUES (0, 'mine', 7)"));
        mirror.ofWriter.put("ifExists", "append");

        assertThat(mirror.run().error()).contains("not this mirror's");
        mirror.target.execute("DELETE FROM accounts");
        mirror.apply();
        mirror.applyWithoutCopy("UPDATE accounts SET balance = 5");
        mirror.restart().assertSucceeded();
        assertThat(mirror.target.query("SELECT * FROM accounts")).containsExactly("5|ann|1");
    }
}
