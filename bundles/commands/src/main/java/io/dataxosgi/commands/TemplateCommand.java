package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.PluginInfo;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.cli.CommandLine;

/** Prints a job to fill in. */
final class TemplateCommand extends Command {
    TemplateCommand() {
        super("template", "READER WRITER", "Print a job to fill in.");
        openToEveryUser();
    }

    @Override
    public List<String> operandChoices(Supplier<JobService> engine, int position) {
        return engine.get().plugins().stream()
                .filter(plugin -> position < 2 && plugin.kind().equals(position == 0 ? "reader" : "writer"))
                .map(PluginInfo::name)
                .toList();
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        List<String> names = line.getArgList();
        if (names.size() != 2) {
            throw new MisuseException("give a READER and a WRITER, such as mysqlreader txtfilewriter");
        }
        console.out().print(console.engine().get().template(names.get(0), names.get(1)));
        return ExitStatus.SUCCESS;
    }
}
