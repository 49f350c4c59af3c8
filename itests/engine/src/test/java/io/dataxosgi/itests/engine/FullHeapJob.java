package io.dataxosgi.itests.engine;

import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a job in which one reader fills the heap and keeps it full until it is closed. */
final class FullHeapJob {
    private final CountDownLatch others = new CountDownLatch(5);
    private final AtomicInteger closed = new AtomicInteger();

    public static void main(String[] args) {
        FullHeapJob job = new FullHeapJob();
        TestRun run = new TestEngine(Path.of(args[0]))
                .with("r", Scripted.reader(3, job::reader))
                .with("w", Scripted.writer(context -> job.writer()))
                .run(Scripted.job().channels(3));
        System.out.println(run.totals().state());
        System.out.println(run.error().replaceAll(" with a heap.*-Xmx.*", ""));
        System.out.println("closed " + job.closed + " tasks");
    }

    private Reader.Task reader(TaskContext context) {
        Semaphore socket = new Semaphore(0);
        context.onCancel(socket::release);
        return new Reader.Task() {
            private Object[] hoard;

            @Override
            public void read(RowSender out) throws InterruptedException {
                if (context.taskId() > 0) {
                    others.countDown();
                    socket.acquireUninterruptibly();
                    return;
                }
                others.await();
                while (true) {
                    hoard = new Object[] {hoard, new byte[256]};
                }
            }

            @Override
            public void close() {
                hoard = null;
                closed.incrementAndGet();
            }
        };
    }

    private Writer.Task writer() {
        return new Writer.Task() {
            {
                others.countDown();
            }

            @Override
            public void write(RowBatch batch) {}

            @Override
            public void close() {
                closed.incrementAndGet();
            }
        };
    }
}
