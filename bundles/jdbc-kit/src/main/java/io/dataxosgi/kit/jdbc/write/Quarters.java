package io.dataxosgi.kit.jdbc.write;

import java.util.ArrayList;
import java.util.List;

/** Cuts rows that were refused together into a few runs, so that ever smaller tries find those at fault. */
public final class Quarters {
    public static final int COUNT = 4;

    /** The positions from one to before another. */
    public record Run(int from, int to) {}

    private Quarters() {}

    public static List<Run> of(int from, int to) {
        List<Run> runs = new ArrayList<>();
        int step = (to - from + COUNT - 1) / COUNT;
        for (int start = from; start < to; start += step) {
            runs.add(new Run(start, Math.min(to, start + step)));
        }
        return runs;
    }
}
