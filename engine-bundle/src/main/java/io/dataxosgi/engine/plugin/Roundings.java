package io.dataxosgi.engine.plugin;

import com.google.gson.JsonPrimitive;
import io.dataxosgi.engine.value.RoundingListener;
import io.dataxosgi.engine.value.RoundingPolicy;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies a job's rounding policy for one context: knows its columns' names, and counts what is rounded. */
public final class Roundings implements RoundingListener {
    /** Why a row is dirty that would fit if rounding were allowed. */
    public static final String REASON = "value would be rounded or cut";

    private final RoundingPolicy policy;
    private final Runnable counter;
    private final Map<Integer, Set<String>> names = new TreeMap<>();
    private final Map<Integer, Column> columns = new HashMap<>();

    /** By column, the last row that was counted. A writer meets rows in order, and later only tries them again. */
    private final Map<Integer, Long> counted = new HashMap<>();

    public Roundings(RoundingPolicy policy, Runnable counter) {
        this.policy = policy;
        this.counter = counter;
    }

    /** Learns names of the columns, in their order. Messages use those learnt last. */
    public void name(List<String> inOrder) {
        for (int index = 0; index < inOrder.size(); index++) {
            name(index, inOrder.get(index));
        }
    }

    /** Learns the names that another context has for the same columns. */
    public void name(Roundings other) {
        synchronized (other) {
            other.names.forEach((index, known) -> known.forEach(name -> name(index, name)));
        }
    }

    private synchronized void name(int index, String name) {
        if (!name.isEmpty()
                && names.computeIfAbsent(index, absent -> new LinkedHashSet<>()).add(name)) {
            columns.remove(index);
        }
    }

    /** Fails if the job lists a name that no column has. */
    public synchronized void checkNames() {
        List<String> known = names.values().stream()
                .flatMap(Set::stream)
                .map(RoundingPolicy::unquoted)
                .distinct()
                .toList();
        List<String> unknown = policy.namesBeyond(known);
        if (!unknown.isEmpty() && !policy.shared()) {
            throw new JobException(policy.place() + ": no column is named \"" + unknown.get(0) + "\"; "
                    + (known.isEmpty() ? "" : "choose from " + String.join(", ", known) + ", or ")
                    + "give the column's number, counted from 0");
        }
    }

    /** A task has one source and one target, so there a column goes by all of its names. */
    synchronized Rounding of(int index, String name, boolean inTask) {
        name(index, name);
        return inTask || name.isEmpty() ? column(index) : new Column(index, List.of(name));
    }

    /** A column whose name says nothing of others at its index. */
    Rounding apart(int index, String name) {
        return new Column(index, name.isEmpty() ? List.of() : List.of(name));
    }

    @Override
    public void cut(int column, long row, String change) {
        column(column).round(row, change);
    }

    private synchronized Column column(int index) {
        return columns.computeIfAbsent(
                index, absent -> new Column(index, List.copyOf(names.getOrDefault(index, Set.of()))));
    }

    private synchronized void count(int column, long row) {
        if (row == UNNUMBERED || row > counted.getOrDefault(column, UNNUMBERED)) {
            counted.merge(column, row, Math::max);
            counter.run();
        }
    }

    private final class Column implements Rounding {
        private final int index;
        private final boolean allowed;
        private final String label;

        Column(int index, List<String> itsNames) {
            this.index = index;
            this.allowed = policy.allows(index, itsNames);
            this.label = itsNames.isEmpty()
                    ? Integer.toString(index)
                    : new JsonPrimitive(RoundingPolicy.unquoted(itsNames.get(itsNames.size() - 1))).toString();
        }

        @Override
        public boolean isAllowed() {
            return allowed;
        }

        @Override
        public void round(Row row, String change) {
            round(row instanceof Numbered numbered ? numbered.number() : UNNUMBERED, change);
        }

        @Override
        public void round(String change) {
            round(UNNUMBERED, change);
        }

        void round(long row, String change) {
            if (!allowed) {
                throw refusal(change);
            }
            count(index, row);
        }

        @Override
        public DataException refusal(String change) {
            return new DataException(REASON, change + "; " + advice()).inColumn(index);
        }

        @Override
        public String advice() {
            return "to accept that, add \"allowRounding\": [" + label + "] to job.setting";
        }
    }
}
