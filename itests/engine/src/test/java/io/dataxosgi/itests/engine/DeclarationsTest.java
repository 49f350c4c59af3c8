package io.dataxosgi.itests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.engine.Engine;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine and the other side go by what a plugin declares. */
class DeclarationsTest {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void createEngine() {
        engine = new TestEngine(folder).with("r", new Declaring()).with("w", Scripted.writer(context -> batch -> {}));
    }

    @Test
    void writerSeesTheTraitsOfItsReader() {
        List<Traits> seen = new CopyOnWriteArrayList<>();
        engine.with("w", Scripted.writer(context -> batch -> seen.add(context.peerTraits())));

        engine.run(TestJob.from("r", "{'column': ['id', 'total']}").to("w", "{}"))
                .assertSucceeded();

        assertThat(seen).singleElement().satisfies(traits -> {
            assertThat(traits.product()).isEqualTo("Abacus");
            assertThat(traits.columns()).containsExactly("id", "total");
            assertThat(traits.takesAllColumns()).isFalse();
        });
    }

    @Test
    void misspeltKeyStopsTheJobUnlessItIsDeclaredHarmless() {
        assertThat(engine.run(TestJob.from("r", "{'prefetcg': 5}").to("w", "{}"))
                        .assertSucceeded()
                        .shown())
                .anyMatch(line -> line.contains("did you mean \"prefetch\""));
        assertThat(engine.run(TestJob.from("r", "{'topik': 'a'}").to("w", "{}")).error())
                .contains("did you mean \"topic\"", "it decides what is written");
    }

    @Test
    void templateShowsOfTheOptionalKeysThoseThatAreUsual() {
        try (Engine opened = engine.open()) {
            assertThat(opened.template("r", "w"))
                    .contains("\"topic\"", "\"column\"")
                    .doesNotContain("prefetch");
        }
    }

    @Test
    void onlyTheFirstAttemptAtATaskIsToldSo() {
        List<Boolean> told = new CopyOnWriteArrayList<>();
        engine.with("w", Scripted.writer(context -> {
            told.add(context.isFirstAttempt());
            if (told.size() == 1) {
                throw new TransientException("lost", null);
            }
            return batch -> {};
        }));

        engine.run(Scripted.job()).assertSucceeded();

        assertThat(told).containsExactly(true, false);
    }

    private static final class Declaring implements Reader {
        @Override
        public PluginSpec spec() {
            return PluginSpec.of(
                    "Declares its keys and traits.",
                    Parameter.text("column", "").list(),
                    Parameter.text("topic", "").usual(),
                    Parameter.integer("prefetch", "", 1, 10).harmless());
        }

        @Override
        public Traits traits(Config config) {
            return Traits.of(config).withConnection("Abacus", List.of(), "");
        }

        @Override
        public Task task(Config config, State split, TaskContext context) {
            return Scripted.counting(1);
        }
    }
}
