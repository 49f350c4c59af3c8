package io.dataxosgi.kit.format.stream;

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
public record RecordRange(long start, long end, long line) {
    public static final RecordRange ALL = new RecordRange(0, Long.MAX_VALUE, 1);

    /** A pass through a file that takes no values. */
    public interface Pass {
        /** Goes on to a record at or after an offset, from which a new pass would see the same. Returns false if there is none. */
        boolean passTo(long target) throws IOException;

        /** Where in the file the next line starts. */
        long offset();

        long nextLine();
    }

    public static RecordRange of(State split) {
        return split.has("start")
                ? new RecordRange(split.number("start"), split.number("end"), split.number("line"))
                : ALL;
    }

    /** Passes through a file from its first row, and cuts it into about as many ranges as asked for. */
    public static List<RecordRange> cut(Pass pass, long size, long count) throws IOException {
        List<RecordRange> ranges = new ArrayList<>();
        RecordRange rest = ALL;
        for (long i = 1; i < count && pass.passTo(size / count * i); i++) {
            if (pass.offset() > rest.start) {
                ranges.add(new RecordRange(rest.start, pass.offset(), rest.line));
                rest = new RecordRange(pass.offset(), Long.MAX_VALUE, pass.nextLine());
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
