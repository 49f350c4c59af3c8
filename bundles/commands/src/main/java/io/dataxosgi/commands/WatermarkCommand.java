package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.WatermarkEdit;
import io.dataxosgi.api.job.WatermarkEdit.Action;
import io.dataxosgi.commands.display.Display;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Shows, sets or resets how far an incremental job has read. */
final class WatermarkCommand extends JobCommand {
    private static final String DESCRIPTION = "Show, set or reset how far an incremental job has read.";
    private static final Option SET = option("set", "VALUE", "Have the next run start at this value, and include it.");
    private static final Option RESET = flag("reset", "Have the next run read everything.");
    private static final Option TABLE = option("table", "NAME", "Only the watermark of this table or file.");

    WatermarkCommand() {
        super("watermark", "JOB", DESCRIPTION, WatermarkCommand::start, PARAMS, SET, RESET, TABLE);
    }

    private static JobRun start(JobService service, JobRequest request, CommandLine line) throws MisuseException {
        if (line.hasOption(SET) && line.hasOption(RESET)) {
            throw new MisuseException("give --set or --reset, not both");
        }
        Action action = line.hasOption(SET) ? Action.SET : line.hasOption(RESET) ? Action.RESET : Action.SHOW;
        String table = line.getOptionValue(TABLE, "");
        return service.watermarks(request, new WatermarkEdit(action, table, line.getOptionValue(SET, "")));
    }

    @Override
    Display display(CommandLine line, Console console) {
        return report -> {
            report.errors().forEach(error -> console.err().println("Error: " + error));
            report.notes().forEach(console.out()::println);
            if (report.errors().isEmpty() && report.notes().isEmpty()) {
                console.out().println("There is no watermark; the next run reads everything.");
            }
        };
    }
}
