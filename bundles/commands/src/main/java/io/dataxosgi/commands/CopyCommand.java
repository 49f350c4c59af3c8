package io.dataxosgi.commands;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Endpoint.Existing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job that needs no job file. */
final class CopyCommand extends JobCommand {
    private static final List<Option> PASSED = List.of(
            option("table", "NAME", "The table to read. If FROM is a file or a query, the table to write."),
            option("query", "SQL", "The query to read."),
            option("to-table", "NAME", "The table to write. By default it is named after the source."),
            option("delimiter", "CHAR", "The character between the fields of a file."),
            option("encoding", "CHARSET", "The encoding of a file. The default is UTF-8."),
            option("null", "TEXT", "The text that stands for NULL in a file. By default, an empty field."),
            option("header", "yes|no", "Whether the file to read has a header."),
            option("skip-lines", "N", "The number of lines above that header."),
            option("decimal", "CHAR", "What stands before a fraction in that file: a point or a comma."),
            option("date-order", "dmy|mdy", "Whether its dates start with the day or the month."),
            option("text", "NAMES", "Its columns to leave as text, with commas between them, or *."),
            option("blank-rows", "skip|keep", "What to do with its rows that have no values."),
            option("totals", "keep", "Copy its last row though that is called a total."));
    private static final Option APPEND = flag("append", "Add to the rows that the target has.");
    private static final Option REPLACE = flag("replace", "Replace the rows that the target has.");
    private static final Option PRINT_JOB = flag("print-job", "Print the job file, and copy nothing.");

    CopyCommand() {
        super("copy", "FROM TO", "Copy a file, a folder, a table or a query, with no job file.", RUN);
        Stream.concat(PASSED.stream(), Stream.of(APPEND, REPLACE, PRINT_JOB, RESTART, REPORT))
                .forEach(this::offer);
    }

    @Override
    public boolean takesFile(int position) {
        return position < 2;
    }

    @Override
    JobRequest locate(CommandLine line, Console console) throws MisuseException {
        if (line.hasOption(APPEND) && line.hasOption(REPLACE)) {
            throw new MisuseException("give --append or --replace, not both");
        }
        Existing other = line.hasOption(APPEND) ? Existing.APPEND : Existing.REFUSE;
        Existing existing = line.hasOption(REPLACE) ? Existing.REPLACE : other;
        Map<String, String> options = PASSED.stream()
                .filter(line::hasOption)
                .collect(Collectors.toMap(Option::getLongOpt, line::getOptionValue));
        List<String> ends = line.getArgList();
        CopyRequest copy = new CopyRequest(ends.get(0), ends.get(1), options, existing, console.workingDirectory());
        return JobRequest.ofText("copy", console.engine().get().copyJob(copy));
    }

    @Override
    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        if (line.hasOption(PRINT_JOB)) {
            console.out().print(request.text().orElseThrow());
            return ExitStatus.SUCCESS;
        }
        int status = super.follow(request, file, line, console);
        if (status == ExitStatus.FAILURE) {
            console.err()
                    .println("To set a key of the job, repeat this command with --print-job > job.json, edit that file,"
                            + " and run it with: datax run job.json");
        }
        return status;
    }
}
