package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.commands.display.ClassicDisplay;
import io.dataxosgi.commands.display.Display;
import java.lang.System.Logger.Level;
import java.util.Locale;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job for {@code bin/datax.py}, with DataX's output and exit statuses. */
public final class ClassicRunCommand extends JobCommand {
    private static final int SIGNALLED = 143;
    private static final Option JOB_ID = option("jobid", "N", "Give the job's number in the log.");
    private static final Option LOG_LEVEL = option("loglevel", "LEVEL", "Show only lines of this level and above.");

    public ClassicRunCommand() {
        super("run-classic", "JOB", "Run a job with DataX's output.", RUN, PARAMS, REPORT, MODE, JOB_ID, LOG_LEVEL);
    }

    @Override
    Display display(CommandLine line, Console console) {
        // Like DataX, take a level that is not known as the most talkative one.
        Level threshold = switch (line.getOptionValue(LOG_LEVEL, "info").toLowerCase(Locale.ROOT)) {
            case "off" -> Level.OFF;
            case "error" -> Level.ERROR;
            case "warn" -> Level.WARNING;
            default -> Level.INFO;
        };
        return new ClassicDisplay(console.out(), line.getOptionValue(JOB_ID, "0"), threshold);
    }

    @Override
    JobRequest locate(CommandLine line, Console console) throws MisuseException {
        return super.locate(line, console).withDefaultZone("GMT+8");
    }

    @Override
    int cancelledStatus() {
        return SIGNALLED;
    }
}
