package io.dataxosgi.commands;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.spi.Endpoint;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** Keeps a target in step with a live database. */
final class MirrorCommand extends AddressCommand {
    private static final Option CHANNELS = option("channels", "N", "How many tables the first copy works on at once.");
    private static final Option NAME = option(
            "name", "NAME", "Tell the mirror by this name, and not by its two addresses, which may then change.");
    private static final Option FORMAT =
            option("format", "FORMAT", "For a folder, the format of the change logs: jsonl or parquet.");
    private static final Option FOLLOW = flag("follow", "Go on applying changes until stopped.");
    private static final Option RECOPY =
            option("recopy", "PATTERN", "Copy such tables afresh, as they are now. It may be repeated.");
    private static final Option AFRESH = flag("restart", "Copy everything afresh.");
    private static final Option CUT_OVER =
            flag("cutover", "Catch up until the source has no more changes, and advance the sequences.");
    private static final Option DROP = flag("drop", "Give the mirror up, and remove what the source keeps for it.");
    private static final Option APPEND = flag("append", "Fill the empty tables that the target has.");

    MirrorCommand(boolean server) {
        super(
                "mirror",
                "JOB | FROM TO",
                "Copy a database, and in later runs apply what has changed in it.",
                (engine, request, line) ->
                        line.hasOption(MigrateCommand.PLAN) ? engine.check(request, false) : engine.run(request),
                Stream.concat(OF_DATABASES.stream(), Stream.of(CHANNELS, NAME, FORMAT, MigrateCommand.ALLOW_OMISSIONS))
                        .toList());
        Stream.of(FOLLOW, RECOPY, AFRESH, CUT_OVER, DROP, APPEND, MigrateCommand.REPLACE, MigrateCommand.PLAN, PARAMS)
                .forEach(this::offer);
        if (server) {
            offer(DETACH);
        }
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException {
        if (Stream.of(FOLLOW, CUT_OVER, DROP).filter(line::hasOption).count() > 1) {
            throw new MisuseException("give only one of --follow, --cutover and --drop");
        }
        if (Stream.of(MigrateCommand.PLAN, DROP).anyMatch(line::hasOption) && line.hasOption(DETACH)) {
            throw new MisuseException("--detach does not go with --plan or --drop");
        }
        MirrorOrder.Action action = line.hasOption(FOLLOW)
                ? MirrorOrder.Action.FOLLOW
                : line.hasOption(CUT_OVER)
                        ? MirrorOrder.Action.CUT_OVER
                        : line.hasOption(DROP) ? MirrorOrder.Action.DROP : MirrorOrder.Action.RUN;
        MirrorOrder order =
                new MirrorOrder(action, List.of(requireNonNullElse(line.getOptionValues(RECOPY), new String[0])));
        Map<String, String> options = options(line);
        Endpoint.Existing existing = MigrateCommand.existing(line);
        if (existing != Endpoint.Existing.REFUSE) {
            options.put(existing.name().toLowerCase(Locale.ROOT), "yes");
        }
        if (namesJob(line, options)) {
            return run(locate(line, console).withMirror(order), line, console);
        }
        if (line.hasOption(CHANNELS)) {
            options.put(CHANNELS.getLongOpt(), String.valueOf(number(line, CHANNELS, 1, 1000)));
        }
        options.put("mirror", line.hasOption(FOLLOW) ? "follow" : "once");
        return run(job(line.getArgList(), options, existing, line, console).withMirror(order), line, console);
    }
}
