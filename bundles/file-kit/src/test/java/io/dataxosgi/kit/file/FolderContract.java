package io.dataxosgi.kit.file;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.Tripwire;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a connector that is built on this kit promises about its files, tested on its own store and format. */
public interface FolderContract {
    TestEngine engine();

    /** A new folder for rows of a number and a text. */
    Place newFolder() throws Exception;

    /** A folder of a store, with the ways in and out. */
    interface Place {
        /** The job, with a writer that has these members besides its own. */
        TestJob takes(TestJob source, String members);

        TestJob source(String members);

        /** Every name in the folder, hidden ones included, by other means than the connector's. */
        List<String> names() throws Exception;
    }

    /** Whether the files of several tasks can be joined. */
    default boolean joinsFiles() {
        return true;
    }

    @Test
    default void truncateReplacesAppendAddsAndNonConflictRefuses() throws Exception {
        Place place = newFolder();
        fill(place, 0, 5, "'writeMode': 'nonConflict'");
        fill(place, 5, 5, "'writeMode': 'append'");
        assertThat(ids(place)).isEqualTo(range(0, 10));
        assertThat(engine().run(place.takes(rows(0, 1), "'writeMode': 'nonConflict'"))
                        .error())
                .contains("nonConflict forbids");

        fill(place, 20, 5, "'writeMode': 'truncate'");
        assertThat(ids(place)).isEqualTo(range(20, 5));
        assertThat(place.names()).hasSize(2).noneMatch(name -> name.startsWith("."));
    }

    @Test
    default void atomicLoadShowsTheOldRowsUntilARunSucceeds() throws Exception {
        Place place = newFolder();
        fill(place, 0, 5, "'writeMode': 'truncate'");
        List<String> before = place.names();
        Tripwire tripwire = new Tripwire();
        engine().with("tripwire", tripwire);
        tripwire.tripAt(5000);

        // One channel, so that the first task has sealed its file when the second fails.
        Place source = newFolder();
        fill(source, 10, 5000, "'writeMode': 'append'");
        TestJob job = place.takes(source.source(""), "'writeMode': 'truncate'")
                .through("tripwire", "{}")
                .setting("'guarantee': 'atomic'");

        assertThat(engine().run(job).error()).contains("tripped");
        assertThat(ids(place)).isEqualTo(range(0, 5));
        assertThat(place.names().stream().filter(name -> !name.startsWith(".")))
                .containsExactlyInAnyOrderElementsOf(before);

        engine().run(job).assertSucceeded();
        assertThat(ids(place)).isEqualTo(range(10, 5000));
        assertThat(place.names()).hasSize(2);
    }

    @Test
    default void resumedLoadHasEachRowOnceAndShowsOnlyAtTheEnd() throws Exception {
        Place source = newFolder();
        Place target = newFolder();
        fill(source, 0, 60, "'writeMode': 'append'");
        fill(target, 100, 5, "'writeMode': 'append'");
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.resumable(engine(), target.takes(source.source(""), "'writeMode': 'truncate'"));

        tripwire.tripAt(45);
        assertThat(engine().run(job).error()).contains("tripped");
        assertThat(ids(target)).isEqualTo(range(100, 5));

        assertThat(engine().run(job).assertSucceeded().report().resumes()).isPresent();
        assertThat(ids(target)).isEqualTo(range(0, 60));
        assertThat(target.names()).hasSize(2);
    }

    @Test
    default void singleFileIsJoinedFromItsTasksAndReplacedByTheNextRun() throws Exception {
        Place place = newFolder();
        String single = "'writeMode': 'truncate', 'naming': 'single'";
        if (!joinsFiles()) {
            assertThat(engine().run(place.takes(rows(0, 9), single)).error()).contains("cannot be joined");
            return;
        }
        fill(place, 0, 9, single);
        fill(place, 10, 9, single);
        assertThat(place.names()).hasSize(1);
        assertThat(ids(place)).isEqualTo(range(10, 9));
    }

    @Test
    default void incrementalJobReadsOnlyTheNewFiles() throws Exception {
        Place place = newFolder();
        fill(place, 0, 6, "'writeMode': 'append'");
        Place target = newFolder();
        TestJob job = target.takes(place.source("'incremental': true"), "'writeMode': 'append'")
                .setting("'guarantee': 'atomic'");
        engine().run(job).assertSucceeded();
        fill(place, 6, 4, "'writeMode': 'append'");
        engine().run(job).assertSucceeded();
        assertThat(ids(target)).isEqualTo(range(0, 10));
    }

    @Test
    default void verifyTellsTheSameRowsFromOthers() throws Exception {
        Place place = newFolder();
        fill(place, 0, 6, "'writeMode': 'append'");
        engine().verify(place.takes(rows(0, 6), "'writeMode': 'append'")).assertSucceeded();
        assertThat(engine().verify(place.takes(rows(1, 6), "'writeMode': 'append'"))
                        .error())
                .contains("differ");
    }

    private void fill(Place place, long first, int count, String members) {
        engine().run(place.takes(rows(first, count), members)).assertSucceeded();
    }

    private List<Long> ids(Place place) {
        return engine().run(place.source("")).assertSucceeded().texts().stream()
                .map(cells -> Long.valueOf((String) cells.get(0)))
                .sorted()
                .toList();
    }

    private static TestJob rows(long first, int count) {
        return TestJob.fromRows(range(first, count).stream()
                        .map(id -> row(id, "北 " + id))
                        .toList())
                .channels(2);
    }

    private static List<Long> range(long first, int count) {
        return LongStream.range(first, first + count).boxed().toList();
    }
}
