package io.dataxosgi.kit.format.text;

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
record RecordRange(long start, long end, long line) {
    static final RecordRange ALL = new RecordRange(0, Long.MAX_VALUE, 1);

    static RecordRange of(State split) {
        return split.has("start")
                ? new RecordRange(split.number("start"), split.number("end"), split.number("line"))
                : ALL;
    }

    /** Passes through a file from its first row, and cuts it into about as many ranges as asked for. */
    static List<RecordRange> cut(RecordScanner scanner, long size, long count) throws IOException {
        List<RecordRange> ranges = new ArrayList<>();
        RecordRange rest = ALL;
        for (long i = 1; i < count && scanner.passTo(size / count * i); i++) {
            if (scanner.offset() > rest.start) {
                ranges.add(new RecordRange(rest.start, scanner.offset(), rest.line));
                rest = new RecordRange(scanner.offset(), Long.MAX_VALUE, scanner.nextLine());
            }
        }
        ranges.add(rest);
        return ranges;
    }

    long length(long fileSize) {
        return Math.min(end, fileSize) - start;
    }

    Split within(Split whole, long fileSize) {
        return Split.of(whole.state().with("start", start).with("end", end).with("line", line))
                .weighing(length(fileSize));
    }
}
