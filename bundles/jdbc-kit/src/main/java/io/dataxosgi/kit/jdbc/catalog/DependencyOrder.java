package io.dataxosgi.kit.jdbc.catalog;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Orders things that need each other, by Tarjan's algorithm. It keeps its own stack, as a chain of rows may be long. */
public final class DependencyOrder {
    private static final int PLACED = Integer.MAX_VALUE;

    private final int[][] needs;

    /** When each was first met, from 1. */
    private final int[] met;

    /** The earliest of those that are still open to which each leads. */
    private final int[] lowest;

    private final int[] followed;
    private final int[] open;
    private final int[] path;
    private final List<int[]> groups = new ArrayList<>();
    private int clock;
    private int opened;

    private DependencyOrder(int[][] needs) {
        this.needs = needs;
        met = new int[needs.length];
        lowest = new int[needs.length];
        followed = new int[needs.length];
        open = new int[needs.length];
        path = new int[needs.length];
    }

    /**
     * Groups the numbers from 0 that need each other in a circle, and puts each group after those that it needs.
     * Otherwise they keep their order.
     */
    public static List<int[]> order(int[][] needs) {
        DependencyOrder search = new DependencyOrder(needs);
        for (int start = 0; start < needs.length; start++) {
            if (search.met[start] == 0) {
                search.walkFrom(start);
            }
        }
        return search.groups;
    }

    private void walkFrom(int start) {
        int depth = 0;
        path[0] = enter(start);
        while (depth >= 0) {
            int at = path[depth];
            if (followed[at] == needs[at].length) {
                leave(at);
                depth--;
                continue;
            }
            int needed = needs[at][followed[at]];
            if (met[needed] == 0) {
                path[++depth] = enter(needed);
            } else {
                lowest[at] = Math.min(lowest[at], lowest[needed]);
                followed[at]++;
            }
        }
    }

    private int enter(int number) {
        met[number] = ++clock;
        lowest[number] = clock;
        open[opened++] = number;
        return number;
    }

    private void leave(int number) {
        if (lowest[number] != met[number]) {
            return;
        }
        int end = opened;
        do {
            lowest[open[--opened]] = PLACED;
        } while (open[opened] != number);
        int[] group = Arrays.copyOfRange(open, opened, end);
        Arrays.sort(group);
        groups.add(group);
    }
}
