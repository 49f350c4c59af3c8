package io.dataxosgi.engine.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    @Test
    void aThreadHoldsItsLoaderOnlyUntilItEnds() throws Exception {
        ClassLoader loader = getClass().getClassLoader();
        AtomicReference<ClassLoader> atWork = new AtomicReference<>();
        Thread thread = Threads.create(
                "task", loader, () -> atWork.set(Thread.currentThread().getContextClassLoader()));

        thread.start();
        thread.join();

        assertThat(atWork).hasValue(loader);
        assertThat(thread.getContextClassLoader()).isNull();
    }
}
