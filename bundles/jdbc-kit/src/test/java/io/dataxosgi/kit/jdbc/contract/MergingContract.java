package io.dataxosgi.kit.jdbc.contract;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a dialect that writes by MERGE does, in SQL that its own server takes too. */
public interface MergingContract {
    TestDatabase db();

    /** The type of a text of up to 20 characters. */
    String shortText();

    @ParameterizedTest
    @CsvSource({
        "none, update (id), 1|new|kept 2|newer|none",
        "none, update, 1|new|kept 2|newer|none",
        "none, insert ignore, 1|old|kept 2|new|none",
        "resumable, update (id), 1|new|kept 2|newer|none",
        "atomic, update (id), 1|new|kept 2|newer|none",
        "atomic, insert ignore, 1|old|kept 2|new|none"
    })
    default void mergeDecidesWhatHappensToATakenKey(String guarantee, String mode, String expected) {
        db().create(
                        "t",
                        "id int PRIMARY KEY, name " + shortText() + " NOT NULL, note " + shortText()
                                + " DEFAULT 'none'",
                        List.of(row(1, "old", "kept")));
        List<List<Object>> rows = List.of(row(1, "new"), row(2, "new"), row(3, null), row(2, "newer"));

        TestRun run = db().run(db().writing("t", rows, "writeMode", mode, "column", List.of("id", "name"))
                .setting("'guarantee': '" + guarantee + "'"));

        assertThat(run.assertSucceeded().totals().recordsDirty()).isEqualTo(1);
        assertThat(db().query("SELECT * FROM t ORDER BY id")).containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "atomic"})
    default void mergeGoesByAUniqueKeyOfSeveralColumnsAndKeepsRowsThatLackIt(String guarantee) {
        db().create("t", "a int, b int, name " + shortText() + ", UNIQUE (a, b)", List.of(row(1, 1, "old")));
        List<List<Object>> rows = List.of(row(1, 1, "new"), row(1, 2, "other"), row(2, null, "keyless"));

        db().run(db().writing("t", rows, "writeMode", "update (b, a)").setting("'guarantee': '" + guarantee + "'"))
                .assertSucceeded();

        assertThat(db().query("SELECT name FROM t")).containsExactlyInAnyOrder("new", "other", "keyless");
    }

    @Test
    default void mergeByColumnsThatAreNotUniqueIsRefusedBeforePreSql() {
        db().create("t", "id int PRIMARY KEY, name " + shortText(), numbered(2));
        Function<String, String> refusal =
                mode -> db().write("t", numbered(3), "writeMode", mode, "preSql", "DELETE FROM t")
                        .error();

        assertThat(refusal.apply("update (name)")).contains("must have a primary key or a unique index");
        assertThat(refusal.apply("replace")).contains("this writer has no mode \"replace\"");
        assertThat(db().query("SELECT id FROM t")).hasSize(2);
    }

    @Test
    default void moreKeysAtTheWatermarkThanOneListTakesAreRemembered() {
        db().create(
                        "s",
                        "id int, name " + shortText() + ", stamp int, PRIMARY KEY (id, name)",
                        IntStream.range(0, 1100)
                                .mapToObj(n -> row(n, "it's\\\n" + n, 7))
                                .toList());
        db().execute("CREATE TABLE t (id int, name " + shortText() + ", stamp int)");
        TestJob job = db().reading("s", "incremental", Map.of("column", "stamp"))
                .to(db().writer(), db().table("t"))
                .setting("'guarantee': 'resumable'");

        db().run(job).assertSucceeded();
        db().execute("INSERT INTO s VALUES (5, 'late', 7)");

        assertThat(db().run(job).assertSucceeded().totals().recordsRead()).isEqualTo(1);
        db().engine().verify(job).assertSucceeded();
    }
}
