package io.dataxosgi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.spi.ToolProvider;

/** Runs one command on plain Felix, and exits with its status. */
public final class Main {
    private static final int FAILURE = 1;

    /** What a command returns when the interrupt has cancelled it. */
    private static final int CANCELLED = 130;

    private final CompletableFuture<Void> signal = new CompletableFuture<>();
    private final CompletableFuture<Integer> outcome = new CompletableFuture<>();

    private Main() {}

    public static void main(String[] args) {
        exitAfter(List.<String[]>of(args), host -> {});
    }

    /**
     * The status is that of the last command.
     *
     * @param afterwards called after the commands, while the host is still open
     */
    static void exitAfter(List<String[]> commands, Consumer<FelixHost> afterwards) {
        WarmUp.start();
        System.exit(new Main().run(commands, afterwards));
    }

    private int run(List<String[]> commands, Consumer<FelixHost> afterwards) {
        Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown, "datax-shutdown"));
        int status = FAILURE;
        try (FelixHost host = new FelixHost(Path.of(System.getProperty("datax.home")))) {
            ToolProvider tool = host.start();
            for (String[] args : commands) {
                status = execute(tool, args);
            }
            afterwards.accept(host);
        } catch (LaunchException e) {
            System.err.println("datax: " + e.getMessage());
        } finally {
            outcome.complete(status);
        }
        return status;
    }

    /** The command has a thread of its own, so that a signal interrupts it and never the framework's start or stop. */
    @SuppressWarnings("FutureReturnValueIgnored") // An interrupt cannot fail.
    private int execute(ToolProvider tool, String[] args) {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread command = new Thread(
                () -> {
                    PrintWriter out = writer(FileDescriptor.out);
                    PrintWriter err = writer(FileDescriptor.err);
                    try {
                        int result = tool.run(out, err, args);
                        out.flush();
                        err.flush();
                        status.complete(result);
                    } catch (RuntimeException | Error e) {
                        status.completeExceptionally(e);
                    }
                },
                "datax-command");
        command.start();
        signal.thenRun(command::interrupt);
        return status.join();
    }

    /** Unlike System.out, it is UTF-8 in every locale and does not hide a failed write. */
    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(new FileOutputStream(descriptor), false, UTF_8);
    }

    /**
     * After a signal, cancels the command and holds the JVM until the host is gone. The JVM then exits with 128 + n,
     * unless the command has a status of its own: a job that still succeeded must not look as if it had to be repeated.
     */
    private void onShutdown() {
        if (!outcome.isDone()) {
            signal.complete(null);
            int status = outcome.join();
            if (status != CANCELLED) {
                Runtime.getRuntime().halt(status);
            }
        }
    }
}
