package io.dataxosgi.commands;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Endpoint.Existing;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job that needs no job file. */
final class CopyCommand extends AddressCommand {
    static final List<Option> PASSED = List.of(
            option("table", "NAME", "The table to read. If FROM is a file or a query, the table to write."),
            option("query", "SQL", "The query to read."),
            option("to-table", "NAME", "The table to write. By default it is named after the source."),
            option("columns", "NAMES", "The columns to read, with commas between them."),
            option("where", "CONDITION", "The rows to read, as in \"day >= '2026-01-05'\"."),
            option("format", "FORMAT", "The format of a target whose name does not tell it, or else of the source."),
            option("from-format", "FORMAT", "The format of the source, whatever its name."),
            option("to-format", "FORMAT", "The format of the target, whatever its name."),
            option("partition-by", "NAMES", "The columns whose values name the target's folders."),
            option("max-file-size", "SIZE", "The size at which the next file of a folder starts, such as 128MB."),
            option("sheet", "NAME", "The sheet of a workbook."),
            option("endpoint", "URL", "The server of a bucket, if that is not Amazon's."),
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
    private static final Option REPLACE_PARTITIONS =
            flag("replace-partitions", "Replace only the partitions that get rows.");

    CopyCommand() {
        super(
                "copy",
                "FROM TO",
                "Copy a file, a folder, a table or a query, with no job file. - is standard input or output.",
                RUN,
                Stream.concat(PASSED.stream(), Stream.of(REPLACE_PARTITIONS)).toList());
        Stream.of(APPEND, REPLACE, RESTART).forEach(this::offer);
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        checkOperands(line);
        if (Stream.of(APPEND, REPLACE, REPLACE_PARTITIONS)
                        .filter(line::hasOption)
                        .count()
                > 1) {
            throw new MisuseException("give --append or --replace, not both");
        }
        List<String> ends = line.getArgList();
        if (!console.ownProcess() && (ends.contains(StandardStreams.NAME) || line.hasOption(ASK_PASSWORD))) {
            throw new MisuseException("a server has no standard streams or terminal of yours; use bin/datax copy");
        }
        if (ends.contains(StandardStreams.NAME)
                && (line.hasOption(PRINT_JOB)
                        || (ends.get(1).equals(StandardStreams.NAME)
                                && (line.hasOption("partition-by") || line.hasOption("max-file-size"))))) {
            throw new MisuseException("- has no job file and no folders; name a file in its place");
        }
        Map<String, String> options = options(line);
        StandardStreams streams = new StandardStreams(ends.get(0), ends.get(1));
        streams.complete(options);
        Console shown = streams.hiddenFrom(console);
        List<String> files = List.of(streams.source(), streams.target());
        int status = run(
                streams.worded(() -> job(files, options, streams.existing(existing(line)), line, shown)), line, shown);
        if (status == ExitStatus.SUCCESS) {
            streams.deliver();
        }
        return status;
    }

    private static Existing existing(CommandLine line) {
        return line.hasOption(REPLACE) || line.hasOption(REPLACE_PARTITIONS)
                ? Existing.REPLACE
                : line.hasOption(APPEND) ? Existing.APPEND : Existing.REFUSE;
    }

    @Override
    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        int status = super.follow(request, file, line, console);
        if (status == ExitStatus.FAILURE && !line.getArgList().contains(StandardStreams.NAME)) {
            console.err()
                    .println("To set a key of the job, repeat this command with --print-job > job.json, edit that file,"
                            + " and run it with: datax run job.json");
        }
        return status;
    }
}
