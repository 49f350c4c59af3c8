package io.dataxosgi.testkit.contract;

import static io.dataxosgi.testkit.TestEngine.row;
import static io.dataxosgi.testkit.contract.Samples.NUMBERED;
import static io.dataxosgi.testkit.contract.Samples.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import io.dataxosgi.spi.Writer.Delivery;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every connector does. A test class implements {@link #engine} and {@link #create}, and overrides the switches
 * where its store can do less than their defaults. What a switch turns off is still tested to fail cleanly.
 */
public interface ConnectorContract {
    /** An engine with the connector's plugins, the same throughout a test. */
    TestEngine engine();

    /**
     * Creates an empty table. A test may ask for several.
     *
     * @param columns the first is a {@code LONG} that is unique and never null. A {@code DECIMAL} has up to 26 digits
     *     before the point and 12 after; a {@code TEXT} has up to 10,000 characters
     */
    Table create(List<Kind> columns) throws Exception;

    /** Whether values come back as the kind that they were. If not, they must convert back to it without loss. */
    default boolean keepsKind(Kind kind) {
        return true;
    }

    /** Whether a column of its own kind can hold a value, such as null or NaN. If not, its row must be dirty. */
    default boolean holds(@Nullable Object value) {
        return true;
    }

    /** What the store makes of a value, where the connector's manual says that it changes. */
    default @Nullable Object storedAs(@Nullable Object value) {
        return value;
    }

    /** The digits of a second that the store keeps. */
    default int fractionDigits() {
        return 9;
    }

    /** A value that a {@code TEXT} column does not take. One that the server itself refuses makes the best test. */
    default Object misfit() {
        return new byte[] {-1};
    }

    /** Whether the reader divides a table that four tasks have written. */
    default boolean splits() {
        return true;
    }

    /** What the writer declares, with the parameters that {@link #create} gives it. */
    default Delivery delivery() {
        return Delivery.DIRECT;
    }

    /** A job that reads three rows, with the ids 1 to 3 in the first column, of which the second is damaged. */
    default Optional<TestJob> damagedSource() throws Exception {
        return Optional.empty();
    }

    /** A job that reads thousands of rows. A reader that does not read tables, such as a generator, names its own. */
    default TestJob longSource() throws Throwable {
        return create(NUMBERED).fill(engine(), numbered(1, 3000), 1).source();
    }

    /** The number of things that a connector could leave open: by default, the JVM's files, sockets and threads. */
    default long openResources() throws Exception {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount()
                + ManagementFactory.getThreadMXBean().getThreadCount();
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource(names = "NULL", mode = EnumSource.Mode.EXCLUDE)
    default void everyValueComesBackAsItWasOrItsRowIsDirty(Kind kind) throws Throwable {
        List<@Nullable Object> values = new ArrayList<>(Samples.of(kind, fractionDigits()));
        values.add(null);
        Table table = create(List.of(Kind.LONG, kind));
        List<List<?>> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (Object value : values) {
            long id = rows.size() + 1L;
            if (holds(value)) {
                expected.add(id + ": " + Samples.describe(storedAs(value)));
            }
            if (holds(value) || table.hasWriter()) {
                rows.add(row(id, value));
            }
        }

        List<String> dirty = List.of();
        if (table.hasWriter()) {
            TestRun run = engine().run(table.takes(TestJob.fromRows(rows)).inZone("GMT+8"));
            dirty = run.await().dirtyRows();
            assertThat(run.totals().recordsDirty())
                    .as(
                            "the dirty rows %s, and the errors %s",
                            dirty, run.report().errors())
                    .isEqualTo(rows.size() - expected.size());
            if (expected.isEmpty()) {
                return;
            }
            run.assertSucceeded();
        } else {
            table.fill(engine(), rows, 1);
        }
        CollectingWriter<String> sink = new CollectingWriter<>(read ->
                read.asLong(0) + ": " + Samples.describe(keepsKind(kind) ? read.value(1) : Samples.as(kind, read, 1)));
        assertThat(sink.readAll(engine(), table.source().inZone("GMT+8")))
                .as("the rows, without %s", dirty)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    default void splitsCoverEachRowOnce() throws Throwable {
        List<List<Object>> rows = numbered(1, 5003);
        Table table = create(NUMBERED).fill(engine(), rows, 4);
        for (int channels : List.of(1, 3, 8)) {
            CollectingWriter<List<Object>> sink = CollectingWriter.ofNumbered();
            assertThat(inOrder(sink.readAll(engine(), table.source().channels(channels))))
                    .as("the rows on %d channels", channels)
                    .isEqualTo(rows);
            if (channels > 1 && splits()) {
                assertThat(sink.tasks())
                        .as("the tasks on %d channels", channels)
                        .isGreaterThan(1);
            }
        }
    }

    @Test
    default void channelsMayOutnumberTheRows() throws Throwable {
        for (List<List<Object>> rows : List.of(numbered(1, 0), numbered(1, 2))) {
            Table table = create(NUMBERED).fill(engine(), rows, 3);
            assertThat(inOrder(CollectingWriter.ofNumbered()
                            .readAll(engine(), table.source().channels(3))))
                    .isEqualTo(rows);
        }
    }

    @Test
    default void fewBadRowsAmongManyAreDirtyAndAllOthersAreWrittenOnce() throws Exception {
        List<List<Object>> good = new ArrayList<>(numbered(1, 30_000));
        List<List<Object>> all = new ArrayList<>(good);
        // The last, two neighbours, one alone, and the first.
        for (int bad : List.of(29_999, 15_002, 15_001, 5002, 0)) {
            all.set(bad, List.of(good.remove(bad).get(0), misfit()));
        }
        Table table = create(NUMBERED);
        TestRun run =
                engine().run(table.takes(TestJob.fromRows(all)).channels(3)).assertSucceeded();

        assertThat(run.dirtyRows()).hasSize(5).anyMatch(message -> message.contains("15002"));
        assertThat(run.totals().recordsWritten()).isEqualTo(good.size());
        assertThat(contents(table)).isEqualTo(good);
    }

    @Test
    default void damagedRowIsDirtyAndItsNeighboursAreRead() throws Exception {
        Optional<TestJob> source = damagedSource();
        assumeTrue(source.isPresent(), "the source has no rows that can be damaged");
        CollectingWriter<Long> ids = new CollectingWriter<>(read -> read.asLong(0));
        assertThat(ids.run(engine(), source.orElseThrow()).dirtyRows()).hasSize(1);
        assertThat(ids.kept()).containsExactlyInAnyOrder(1L, 3L);
    }

    @Test
    default void checkChangesNothing() throws Throwable {
        Table table = create(NUMBERED).fill(engine(), numbered(1, 3), 1);
        TestJob job = table.hasWriter() ? table.takes(table.source()) : table.source();
        engine().check(job, false).assertSucceeded();
        assertThat(contents(table)).isEqualTo(numbered(1, 3));
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource
    default void readerStopsInTheMiddleOfItsRows(Interruption interruption) throws Throwable {
        interruption.whileReading(engine(), longSource());
    }

    @ParameterizedTest(name = "{0}")
    @EnumSource
    default void writerThatIsStoppedLeavesOnlyWholeRowsAndNoneIfItStagesThem(Interruption interruption)
            throws Throwable {
        Table table = create(NUMBERED).fill(engine(), numbered(1, 10), 1);
        interruption.whileWriting(engine(), table, numbered(11, 3000));
        if (delivery() == Delivery.STAGED) {
            assertThat(contents(table)).isEqualTo(numbered(1, 10));
        } else {
            assertThat(contents(table)).doesNotHaveDuplicates().isSubsetOf(numbered(1, 3010));
        }
    }

    @Test
    default void secondAttemptAtATaskDoublesNoRow() throws Exception {
        Table table = create(NUMBERED);
        List<List<Object>> rows = numbered(1, 3000);
        TestRun run = Interruption.failingOnce(engine(), table, rows);
        if (delivery() == Delivery.DIRECT) {
            assertThat(run.error()).isNotEmpty();
            assertThat(contents(table)).doesNotHaveDuplicates().isSubsetOf(rows);
        } else {
            run.assertSucceeded();
            assertThat(contents(table)).isEqualTo(rows);
        }
    }

    /** Runs only if asked for, as with {@code -Ddatax.rows=300000 -DargLine=-Xmx64m}. A row has 500 bytes. */
    @Test
    @EnabledIfSystemProperty(named = "datax.rows", matches = ".+")
    default void moreRowsThanTheHeapHoldsPassThrough() throws Throwable {
        int count = Integer.getInteger("datax.rows");
        List<List<Object>> rows = Samples.onDemand(count);

        Table table = create(NUMBERED).fill(engine(), rows, 2);

        if (table.hasReader()) {
            BitSet seen = new BitSet();
            CollectingWriter<Object> sink = new CollectingWriter<>(read -> {
                int id = (int) read.asLong(0);
                synchronized (seen) {
                    seen.set(id, read.asString(1).equals(rows.get(id).get(1)));
                }
                return true;
            });
            assertThat(sink.readAll(engine(), table.source().channels(2)).size())
                    .isEqualTo(count);
            assertThat(seen.cardinality()).isEqualTo(count);
        }
    }

    /** A leak grows with every round. The first round is left out, as it fills caches and pools. */
    @Test
    default void nothingStaysOpenHoweverAJobEnds() throws Throwable {
        int rounds = 4;
        Table source = create(NUMBERED).fill(engine(), numbered(1, 200), 1);
        Table target = create(NUMBERED);
        endInEveryWay(source, target, 0);
        long before = openResources();
        for (int round = 1; round <= rounds; round++) {
            endInEveryWay(source, target, round);
        }
        // Without a wait, threads that are about to end would count.
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(openResources() - before)
                        .as("what was left open in %d rounds", rounds)
                        .isLessThan(rounds));
    }

    private void endInEveryWay(Table source, Table target, int round) throws Throwable {
        contents(source);
        target.fill(engine(), numbered(round * 1000L + 1, 100), 1);
        for (Interruption interruption : Interruption.values()) {
            interruption.whileReading(engine(), source.source());
            if (target.hasWriter()) {
                long first = round * 1000L + (interruption == Interruption.FAILURE ? 200 : 400);
                interruption.whileWriting(engine(), target, numbered(first, 100));
            }
        }
    }

    private List<List<Object>> contents(Table table) throws Exception {
        return inOrder(CollectingWriter.ofNumbered().readAll(engine(), table.source()));
    }

    private static List<List<Object>> inOrder(List<List<Object>> rows) {
        return rows.stream()
                .sorted(Comparator.comparing(cells -> (Long) cells.get(0)))
                .toList();
    }
}
