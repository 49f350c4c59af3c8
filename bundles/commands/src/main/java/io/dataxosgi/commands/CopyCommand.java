package io.dataxosgi.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.CopyTerminal;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Endpoint.Existing;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Runs a job that needs no job file. */
final class CopyCommand extends JobCommand {
    private static final List<Option> PASSED = List.of(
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
            option("password-file", "FILE", "A file that holds the password."),
            option("to-password-file", "FILE", "The same for the target, if that has another."),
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
    private static final Option ALLOW_ROUNDING =
            flag("allow-rounding", "Accept values that the target rounds or cuts.");
    private static final Option ASK_PASSWORD = flag("ask-password", "Ask for each password on the terminal.");
    private static final Option READER =
            option("reader", "KEY=VALUE", "Set a key of the job's reader. It may be repeated.");
    private static final Option WRITER = option("writer", "KEY=VALUE", "The same for its writer, as in compress=zstd.");
    private static final Option PRINT_JOB = flag("print-job", "Print the job file, and copy nothing.");

    CopyCommand() {
        super(
                "copy",
                "FROM TO",
                "Copy a file, a folder, a table or a query, with no job file. - is standard input or output.",
                RUN);
        Stream.concat(
                        PASSED.stream(),
                        Stream.of(
                                APPEND,
                                REPLACE,
                                REPLACE_PARTITIONS,
                                ALLOW_ROUNDING,
                                ASK_PASSWORD,
                                READER,
                                WRITER,
                                PRINT_JOB,
                                RESTART,
                                REPORT))
                .forEach(this::offer);
    }

    @Override
    public boolean takesFile(int position) {
        return position < 2;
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
        CopyRequest copy = new CopyRequest(
                streams.source(),
                streams.target(),
                options,
                streams.existing(existing(line)),
                console.workingDirectory(),
                new Terminal(shown, line.hasOption(ASK_PASSWORD)));
        int status = run(
                JobRequest.ofText(
                        "copy", streams.worded(() -> console.engine().get().copyJob(copy))),
                line,
                shown);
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

    private static Map<String, String> options(CommandLine line) throws MisuseException {
        Map<String, String> options = new HashMap<>();
        for (Option option : PASSED) {
            if (line.hasOption(option) && line.getOptionValues(option).length > 1) {
                throw new MisuseException("give --" + option.getLongOpt() + " only once");
            }
            Optional.ofNullable(line.getOptionValue(option))
                    .ifPresent(value -> options.put(option.getLongOpt(), value));
        }
        Stream.of(REPLACE_PARTITIONS, ALLOW_ROUNDING, PRINT_JOB)
                .filter(line::hasOption)
                .forEach(flag -> options.put(flag.getLongOpt(), "yes"));
        for (Option side : List.of(READER, WRITER)) {
            for (String setting : requireNonNullElse(line.getOptionValues(side), new String[0])) {
                String[] parts = setting.split("=", 2);
                if (parts.length < 2) {
                    throw new MisuseException("--" + side.getLongOpt() + " takes KEY=VALUE");
                }
                options.put(side.getLongOpt() + "." + parts[0], parts[1]);
            }
        }
        return options;
    }

    private record Terminal(Console console, boolean asks) implements CopyTerminal {
        /** Java's own console is there only while neither standard stream is redirected. */
        private static final String PROMPT =
                "exec </dev/tty 2>/dev/tty; trap 'stty echo; echo >&2' EXIT; trap exit INT; stty -echo;"
                        + " printf %s \"$0\" >&2; IFS= read -r word && printf %s \"$word\"";

        @Override
        public Optional<String> variable(String name) {
            return console.ownProcess() ? Optional.ofNullable(System.getenv(name)) : Optional.empty();
        }

        @Override
        public Optional<String> askPassword(String prompt) {
            if (!asks) {
                return Optional.empty();
            }
            try {
                Process shell = new ProcessBuilder("sh", "-c", PROMPT, prompt).start();
                String password = new String(shell.getInputStream().readAllBytes(), UTF_8);
                if (shell.onExit().join().exitValue() != 0) {
                    throw new IOException("no answer");
                }
                return Optional.of(password);
            } catch (IOException e) {
                throw new JobException(
                        "cannot ask for a password on a terminal; give --password-file, or set DATAX_PASSWORD", e);
            }
        }

        @Override
        public void note(String line) {
            console.err().println(line);
            console.err().flush();
        }
    }

    @Override
    int follow(JobRequest request, Optional<ReportFile> file, CommandLine line, Console console)
            throws MisuseException {
        if (line.hasOption(PRINT_JOB)) {
            console.out().print(request.text().orElseThrow());
            return ExitStatus.SUCCESS;
        }
        int status = super.follow(request, file, line, console);
        if (status == ExitStatus.FAILURE && !line.getArgList().contains(StandardStreams.NAME)) {
            console.err()
                    .println("To set a key of the job, repeat this command with --print-job > job.json, edit that file,"
                            + " and run it with: datax run job.json");
        }
        return status;
    }
}
