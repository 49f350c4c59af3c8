package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.commands.display.Table;
import io.dataxosgi.spi.JobException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;

/** Lists the plugins, or describes one. */
final class PluginsCommand extends Command {
    PluginsCommand() {
        super("plugins", "[NAME]", "List the plugins, or the parameters of one.");
        openToEveryUser();
    }

    @Override
    public List<String> operandChoices(Supplier<JobService> engine, int position) {
        return position > 0
                ? List.of()
                : engine.get().plugins().stream().map(PluginInfo::name).toList();
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        List<String> names = line.getArgList();
        if (names.size() > 1) {
            throw new MisuseException("give at most one NAME");
        }
        List<PluginInfo> plugins = console.engine().get().plugins();
        String text = names.isEmpty() ? list(plugins) + refusals(console) : PluginHelp.of(find(names.get(0), plugins));
        console.out().print(text);
        return ExitStatus.SUCCESS;
    }

    private static String list(List<PluginInfo> plugins) {
        Table table = new Table("").add("NAME", "KIND", "VERSION", "STATE", "JOBS");
        for (PluginInfo plugin : plugins) {
            table.add(plugin.name(), plugin.kind(), plugin.version(), plugin.state(), plugin.runningJobs());
        }
        return table.toString();
    }

    private static String refusals(Console console) {
        return console.engine().get().refusedJars().stream()
                .map(refusal -> "\nNot in service: " + refusal.reason() + "\n")
                .collect(Collectors.joining());
    }

    private static PluginInfo find(String name, List<PluginInfo> plugins) {
        return plugins.stream()
                .filter(plugin -> plugin.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new JobException("there is no plugin \"%s\". Choose one of: %s."
                        .formatted(name, plugins.stream().map(PluginInfo::name).collect(Collectors.joining(", ")))));
    }
}
