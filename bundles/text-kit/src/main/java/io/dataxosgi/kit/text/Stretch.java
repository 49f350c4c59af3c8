package io.dataxosgi.kit.text;

import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of whole records in a file of plain UTF-8.
 *
 * @param line the number of its first line
 */
record Stretch(long start, long end, long line) {
    static final Stretch ALL = new Stretch(0, Long.MAX_VALUE, 1);

    static Stretch of(State split) {
        return split.has("start") ? new Stretch(split.number("start"), split.number("end"), split.number("line")) : ALL;
    }

    /** Passes through a file from its first row, and cuts it into about as many stretches as asked for. */
    static List<Stretch> cut(RecordScanner scanner, long size, long count) throws IOException {
        List<Stretch> stretches = new ArrayList<>();
        Stretch rest = ALL;
        for (long i = 1; i < count && scanner.passTo(size / count * i); i++) {
            if (scanner.offset() > rest.start) {
                stretches.add(new Stretch(rest.start, scanner.offset(), rest.line));
                rest = new Stretch(scanner.offset(), Long.MAX_VALUE, scanner.nextLine());
            }
        }
        stretches.add(rest);
        return stretches;
    }

    long length(long fileSize) {
        return Math.min(end, fileSize) - start;
    }

    Split within(Split whole, long fileSize) {
        return Split.of(whole.state().with("start", start).with("end", end).with("line", line))
                .weighing(length(fileSize));
    }
}
