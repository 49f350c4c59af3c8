package io.dataxosgi.commands;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.job.JobService;
import java.time.Duration;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Frees this node of the cluster's work, for maintenance. */
final class DrainCommand extends Command {
    private static final Option UNDO = flag("undo", "Take task groups again.");
    private static final Duration BRIEF = Duration.ofSeconds(2);
    private static final String WAITING =
            "Waiting for the tasks that cannot move without losing their work. Ctrl-C leaves the node draining.";

    DrainCommand() {
        super("drain", "", "Hand this node's task groups to the others, and wait until none is left.", UNDO);
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException, InterruptedException {
        if (!line.getArgList().isEmpty()) {
            throw new MisuseException("it takes no operand; run it on the node that is to be drained");
        }
        JobService service = console.engine().get();
        String address = service.nodes().stream()
                .filter(Node::local)
                .map(Node::address)
                .findFirst()
                .orElse("This node");
        Worker worker = service.worker();
        worker.drain(!line.hasOption(UNDO));
        if (line.hasOption(UNDO)) {
            console.out().println(address + " takes task groups again.");
            return ExitStatus.SUCCESS;
        }
        for (Duration wait = BRIEF; !worker.awaitIdle(wait); wait = Duration.ofMinutes(1)) {
            console.err().println(WAITING);
            console.err().flush();
        }
        console.out().println(address + " is drained, until datax:drain --undo or a restart.");
        JobService.Load own = service.load();
        if (own.running() + own.queued() > 0) {
            console.out().println("Jobs that were submitted here still need this node; see datax:jobs.");
        }
        return ExitStatus.SUCCESS;
    }
}
