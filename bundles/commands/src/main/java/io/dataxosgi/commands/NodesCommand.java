package io.dataxosgi.commands;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.commands.display.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.cli.CommandLine;

/** Lists the nodes of the cluster. */
final class NodesCommand extends Command {
    NodesCommand() {
        super("nodes", "", "List the nodes of the cluster, with their load and plugins.");
        openToEveryUser();
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        if (!line.getArgList().isEmpty()) {
            throw new MisuseException("it takes no operand");
        }
        Table table = new Table("").add("ADDRESS", "STATE", "GROUPS", "CHANNELS", "CAPACITY", "PLUGINS");
        Map<String, String> firstWith = new HashMap<>();
        for (Node node : console.engine().get().nodes()) {
            if (node.standing().isEmpty()) {
                table.add(node.address(), node.id().isEmpty() ? "absent" : "silent", "-", "-", "-", "-");
                continue;
            }
            Worker.Standing standing = node.standing().get();
            String plugins = plugins(standing);
            String first = firstWith.putIfAbsent(plugins, node.address());
            String listed = first == null ? plugins : "as node " + first;
            table.add(node.address(), state(standing), standing.groups(), standing.channels(), node.capacity(), listed);
        }
        console.out().print(table);
        return ExitStatus.SUCCESS;
    }

    private static String state(Worker.Standing standing) {
        if (!standing.draining()) {
            return "active";
        }
        return standing.groups() == 0 ? "drained" : "draining";
    }

    private static String plugins(Worker.Standing standing) {
        Map<String, Set<String>> byVersion = new TreeMap<>();
        standing.plugins().forEach((name, versions) -> {
            for (String version : versions) {
                byVersion.computeIfAbsent(version, absent -> new TreeSet<>()).add(name);
            }
        });
        StringJoiner text = new StringJoiner("; ");
        byVersion.forEach((version, names) -> text.add(version + ": " + String.join(" ", names)));
        standing.drivers().stream().sorted().forEach(text::add);
        return text.toString();
    }
}
