package io.dataxosgi.kit.jdbc.contract;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestRun;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a table is split, each row is read exactly once. */
public interface SplittingContract {
    TestDatabase db();

    /** A type of text that compares without regard to case, or by some other order than that of its bytes. */
    String collatedText();

    /** Reads table {@code t}, whose first column is a unique number, and gives the number of tasks. */
    default long assertEachRowOnce(String splitPk, int channels) {
        TestRun run = db().run(db().reading("t", "splitPk", splitPk, "column", List.of("n"))
                        .channels(channels))
                .assertSucceeded();
        assertThat(run.texts().stream()
                        .map(row -> String.valueOf(row.get(0)))
                        .sorted()
                        .toList())
                .as("split by %s on %d channels", splitPk, channels)
                .isEqualTo(db().query("SELECT n FROM t").stream().sorted().toList());
        return run.totals().get(Counter.TASKS);
    }

    default void createKeys(String type, List<?> keys) {
        db().create(
                        "t",
                        "n int, k " + type,
                        IntStream.range(0, keys.size())
                                .mapToObj(n -> row(n, keys.get(n)))
                                .toList());
    }

    @Test
    default void textKeysInMixedCaseAndWithQuotesAreReadOnce() {
        createKeys(
                collatedText(),
                row("!a", "d'or", "m\\n", "m\n", "中", "zz", "ZZ", "a", "A", "B", "b", "b ", "", "?", null, "\\"));
        assertThat(assertEachRowOnce("k", 4)).isGreaterThan(4);
    }

    @Test
    default void rowsWithNullKeysAreRead() {
        createKeys("int", row(1, null, 5, null, 9));
        assertEachRowOnce("k", 4);
        db().execute("UPDATE t SET k = NULL");
        assertEachRowOnce("K", 4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 50})
    default void fewKeysAreReadOnceOnAnyNumberOfChannels(int channels) {
        db().create(
                        "t",
                        "n int PRIMARY KEY",
                        IntStream.rangeClosed(101, 123).mapToObj(List::of).toList());
        assertThat(assertEachRowOnce("n", channels)).isGreaterThanOrEqualTo(Math.min(channels, 23));
    }

    @Test
    default void keysAtBothEndsOfTheRangeAreExact() {
        createKeys(
                "bigint PRIMARY KEY",
                row(-9_100_000_000_000_000_000L, 0L, 9_100_000_000_000_000_000L, Long.MAX_VALUE, Long.MAX_VALUE - 1));
        assertEachRowOnce("k", 4);
    }

    @Test
    default void emptySourceRunsPreSqlAndPostSqlOnce() {
        createKeys("int PRIMARY KEY", row(1, 2, 3));
        db().execute("CREATE TABLE copy (n int, k int)", "CREATE TABLE calls (what varchar(9))");
        String writer = db().table(
                        "copy",
                        "preSql",
                        "INSERT INTO calls VALUES ('pre')",
                        "postSql",
                        "INSERT INTO calls VALUES ('post')");

        db().run(db().reading("t", "splitPk", "k", "where", "n > 99")
                        .to(db().writer(), writer)
                        .channels(4))
                .assertSucceeded();
        db().execute("DELETE FROM t");
        db().run(db().reading("t", "splitPk", "k").to(db().writer(), writer).channels(4))
                .assertSucceeded();

        assertThat(db().query("SELECT what FROM calls")).containsExactlyInAnyOrder("pre", "post", "pre", "post");
        assertThat(db().query("SELECT * FROM copy")).isEmpty();
    }

    @Test
    default void oneFarKeyDoesNotPutAllRowsInOneTask() {
        createKeys(
                "bigint PRIMARY KEY",
                LongStream.concat(LongStream.range(1, 5000), LongStream.of(1_000_000_000_000L))
                        .boxed()
                        .toList());
        assertThat(largestTask("splitPk", "k")).isLessThan(1000);
        assertEachRowOnce("k", 4);
    }

    @Test
    default void sampleOfALargerTableGivesEvenTasksAlsoUnderANarrowFilter() {
        createKeys(
                "bigint",
                LongStream.range(0, 60_000).map(n -> n * n * n).boxed().toList());
        db().execute(analyze("t"));
        assertThat(largestTask("splitPk", "k")).isLessThan(12_000);
        assertThat(largestTask("splitPk", "k", "where", "n >= 59900")).isLessThan(20);
    }

    default String analyze(String table) {
        return "ANALYZE " + table;
    }

    private int largestTask(Object... parameters) {
        Map<Integer, Integer> sizes = new ConcurrentHashMap<>();
        db().engine().with("counting", new Writer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Counts the rows of each task.");
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return batch -> sizes.merge(context.taskId(), batch.size(), Integer::sum);
            }
        });
        db().run(db().reading("t", parameters).to("counting", "{}").channels(4)).assertSucceeded();
        return Collections.max(sizes.values());
    }

    @Test
    default void randomKeysOfEveryOrderedTypeAreReadOnce() {
        Random random = new Random(7);
        List<String> letters = List.of("a", "A", "b", "B", " ", "'", "\\", "é", "E", "ß", "中", "🌬", "\t", "_", "0");
        Map<String, Supplier<Object>> types = new LinkedHashMap<>();
        types.put("bigint", () -> random.nextLong() >> random.nextInt(64));
        types.put("decimal(15,6)", () -> BigDecimal.valueOf(random.nextInt(), 6));
        types.put("double precision", () -> random.nextGaussian() * Math.pow(10, random.nextInt(-20, 20)));
        types.put("float4", random::nextFloat);
        types.put("date", () -> LocalDate.ofEpochDay(random.nextInt(20_000)));
        types.put("time(6)", () -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000));
        types.put("timestamp(6) NULL", () -> Instant.ofEpochSecond(1_700_000_000, random.nextInt(50) * 1000));
        types.put("boolean", random::nextBoolean);
        types.put(
                collatedText(),
                () -> random.ints(random.nextInt(4), 0, letters.size())
                        .mapToObj(letters::get)
                        .collect(Collectors.joining()));
        types.forEach((type, keys) -> {
            createKeys(
                    type,
                    Stream.generate(() -> random.nextInt(10) == 0 ? null : keys.get())
                            .limit(200)
                            .toList());
            assertThat(assertEachRowOnce("k", 2 + random.nextInt(2))).as(type).isGreaterThan(1);
            db().execute("DROP TABLE t");
        });
    }
}
