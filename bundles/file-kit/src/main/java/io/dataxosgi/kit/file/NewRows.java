package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.file.RowCount;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an incremental job has yet to read of a file, for a target that would keep a row twice. A watermark holds
 * the {@link Prefix} that is loaded, which tells a file that has grown from one that was rewritten.
 */
record NewRows(Config config, FileFormat.Input format, Context context) {
    static final Parameter<String> ON_REWRITE = Parameter.choice(
                    "onRewrite",
                    "What an incremental job with no upsert does with a file whose loaded rows have changed. reread takes"
                            + " all of its rows for new. assumeGrown trusts a file whose watermark has no checksum.",
                    "refuse",
                    "reread",
                    "assumeGrown")
            .changeable()
            .orElse("refuse");

    /**
     * What to do with a file.
     *
     * @param state what its splits, and then its watermark, must hold
     */
    record Plan(State state, boolean hasRows) {}

    /** Whether a watermark covers all of a file, as far as that shows without reading it. */
    static boolean covers(@Nullable Watermark mark, InputFile file) {
        return mark != null
                && mark.value().equals(file.stamp())
                && Prefix.in(mark.detail()).map(Prefix::length).orElse(file.size()) == file.size();
    }

    Plan plan(InputFile file, @Nullable Watermark mark) throws IOException {
        boolean covered = covers(mark, file);
        if (mark != null
                && covered
                && (!(format instanceof FileFormat.GrowingInput)
                        || Prefix.in(mark.detail()).isPresent())) {
            return new Plan(mark.detail(), false);
        }
        if (!(format instanceof FileFormat.GrowingInput growing)) {
            return mark == null
                    ? new Plan(State.EMPTY, true)
                    : reread(file, State.EMPTY, "has changed since it was loaded");
        }
        // A stamp starts with the file's size.
        long loaded = mark == null
                ? 0
                : Prefix.in(mark.detail())
                        .map(Prefix::length)
                        .orElseGet(() -> Long.valueOf(mark.value().split(" ", 2)[0]));
        Scan scan = scan(file, loaded);
        State whole = scan.all.addTo(State.EMPTY);
        if (mark == null || covered) {
            return new Plan(whole, !covered);
        }
        Optional<Prefix> known = Prefix.in(mark.detail());
        if (scan.start.length() < loaded || !known.orElse(scan.start).equals(scan.start)) {
            return reread(file, whole, "was rewritten since it was loaded");
        }
        if (known.isEmpty() && !config.get(ON_REWRITE).equals("assumeGrown")) {
            return reread(
                    file,
                    whole,
                    "has changed, and its watermark has no checksum to show whether rows were only appended. If they"
                            + " were, set \"onRewrite\": \"assumeGrown\". If not, it was rewritten");
        }
        // A program that ends its lines is still writing the one that has no end, unless it has left the file alone
        // since.
        boolean waits = scan.startEndsALine && !mark.value().equals(file.stamp()) && growing.endsRowsAtLineFeeds(file);
        return grown(growing, file, scan.start, waits ? scan.wholeLines : scan.all);
    }

    private record Scan(Prefix start, boolean startEndsALine, Prefix wholeLines, Prefix all) {}

    private Scan scan(InputFile file, long loaded) throws IOException {
        try (InputStream in = file.upTo(file.size()).open(0)) {
            Prefix.Scanner scanner = new Prefix.Scanner(in);
            Prefix start = scanner.readTo(Math.min(loaded, file.size()));
            boolean endsALine = loaded > 0 && scanner.wholeLines().equals(start);
            Prefix all = scanner.readTo(file.size());
            return new Scan(start, endsALine, scanner.wholeLines(), all);
        }
    }

    private Plan grown(FileFormat.GrowingInput growing, InputFile file, Prefix start, Prefix end) throws IOException {
        State state = end.addTo(State.EMPTY);
        if (end.length() < file.size()) {
            context.warn("the last line of " + file.label() + " has no end yet, so it is left for the next run");
        }
        if (end.length() == start.length()) {
            return new Plan(state, false);
        }

        RowCount before = new RowCount(Long.MAX_VALUE);
        growing.count(file.upTo(start.length()), before);
        RowCount now = new RowCount(before.rows());
        growing.count(file.upTo(end.length()), now);
        return now.endsAs(before)
                ? new Plan(Bookmark.after(before.rows(), state), true)
                : reread(file, state, "has grown within its last row, which was loaded when it was half written");
    }

    private Plan reread(InputFile file, State state, String cause) {
        if (config.get(ON_REWRITE).equals("reread")) {
            return new Plan(state, true);
        }
        throw config.error(
                AbstractFileReader.INCREMENTAL,
                file.label() + " " + cause + ", so reading it again could double rows. Give the writer a key and"
                        + " \"writeMode\": \"update\"; or if such a file holds only new rows, set \"onRewrite\": \"reread\";"
                        + " or remove its rows from the target, and run datax watermark JOB --reset --table '"
                        + file.label() + "'");
    }
}
