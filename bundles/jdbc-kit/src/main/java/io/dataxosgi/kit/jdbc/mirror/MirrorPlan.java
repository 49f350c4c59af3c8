package io.dataxosgi.kit.jdbc.mirror;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.SourceTable.Start;
import io.dataxosgi.spi.change.Survey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides how each table goes on, from what the position says of it and what the catalog says now. It asks no server. */
final class MirrorPlan {
    private final ChangeLog log;
    private final Survey.Request request;
    private final TableChoice choice;
    private final Map<String, MirroredTable> known;
    private final Map<String, MirroredTable> present;
    private final boolean sharesTables;
    private final Map<String, MirroredTable> tables = new LinkedHashMap<>();
    /** By table, what the target would lose. */
    private final Map<String, String> losses = new LinkedHashMap<>();
    /** Those that differ from the catalog by statements which the reading of the log has yet to reach. */
    private final List<String> awaited = new ArrayList<>();

    private final List<String> forgotten = new ArrayList<>();

    /**
     * Makes the plan.
     *
     * @param present the chosen tables that can be followed, as they are now
     * @param sharesTables whether the target may keep the partitions of a table in one
     */
    MirrorPlan(
            ChangeLog log,
            Survey.Request request,
            TableChoice choice,
            Map<String, MirroredTable> known,
            Map<String, MirroredTable> present,
            boolean sharesTables) {
        this.log = log;
        this.request = request;
        this.choice = choice;
        this.known = known;
        this.present = present;
        this.sharesTables = sharesTables;
        compareAll(!log.hasStatements());
        // A copy is of now, and the log is read up to it, so the catalog then counts for all.
        if (!awaited.isEmpty() && !copied().isEmpty()) {
            compareAll(true);
        }
        if (losses.isEmpty() && awaited.isEmpty()) {
            present.forEach((name, table) -> tables.putIfAbsent(name, table));
        }
        spread();
    }

    private void compareAll(boolean byCatalog) {
        Stream.of(awaited, forgotten).forEach(List::clear);
        tables.clear();
        losses.clear();
        for (MirroredTable before : known.values()) {
            MirroredTable now = present.get(before.name());
            boolean afresh = request.from().isAtStart() || choice.isRecopied(before);
            boolean due = byCatalog
                    || !before.statement().isEmpty()
                    || request.stale().contains(before.name());
            if (now == null
                    && (afresh
                            || before.start() == Start.NEW
                            || !choice.takes(before.name(), before.facts().whole()))) {
                forgotten.add(before.name());
            } else if (now == null) {
                keep(before, due || before.isCopied() ? "was dropped or renamed" : "");
            } else if (afresh || before.start() == Start.REBUILT || before.start() == Start.NEW) {
                boolean ownRows = !afresh && before.start() == Start.NEW && now.isPartition();
                tables.put(now.name(), now.starting(ownRows ? Start.REFILLED : Start.REBUILT));
            } else {
                compare(new TableComparison(before, now), due || before.isCopied());
            }
        }
    }

    private void compare(TableComparison change, boolean due) {
        MirroredTable before = change.before();
        MirroredTable now = change.now();
        boolean stale = before.isCopied() || request.stale().contains(now.name());
        Optional<String> loss = log.lossBy(before.statement()).or(change::loss);
        if (change.isSame() && !stale) {
            tables.put(now.name(), before);
        } else if (!due || loss.isPresent()) {
            keep(before, due ? loss.orElseThrow() : "");
        } else if (change.needsNewTable()) {
            tables.put(now.name(), now.starting(Start.REBUILT));
        } else {
            tables.put(
                    now.name(),
                    log.explain(before.facts(), now.facts(), before.statement())
                            .filter(added -> !stale
                                    && (added.isEmpty()
                                            || request.fills()
                                            || (!request.wholeRows()
                                                    && added.values().stream().allMatch(Optional::isEmpty))))
                            .map(change::extendedBy)
                            .orElse(now.starting(Start.REFILLED)));
        }
    }

    private void keep(MirroredTable before, String loss) {
        tables.put(before.name(), before);
        if (loss.isEmpty()) {
            awaited.add(before.name());
        } else {
            losses.put(before.name(), loss);
        }
    }

    /** A table is copied with those that share its place in the target, and with those whose rows its own deletes take along. */
    private void spread() {
        Set<String> rebuilt = new HashSet<>();
        Set<String> emptied = new HashSet<>();
        for (MirroredTable before : known.values()) {
            if (takesItsRowsAlong(before.name())) {
                (sharesTables ? emptied : rebuilt).add(before.facts().whole());
            } else if (sharesTables && isCopied(before.name())) {
                // It may have been detached, and left its rows in the target's whole.
                emptied.add(before.facts().whole());
            }
        }
        for (boolean more = true; more; ) {
            for (MirroredTable table : tables.values()) {
                if (table.start() == Start.REBUILT) {
                    rebuilt.add(table.facts().whole());
                } else if (table.start() == Start.REFILLED && sharesTables) {
                    emptied.add(table.facts().whole());
                }
            }
            more = false;
            for (MirroredTable table : List.copyOf(tables.values())) {
                boolean follows = emptied.contains(table.facts().whole())
                        || table.facts().cascades().stream().anyMatch(key -> isCopied(key.parent()));
                Start start = table.start() == Start.NEW
                        ? Start.NEW
                        : rebuilt.contains(table.facts().whole())
                                ? Start.REBUILT
                                : follows ? Start.REFILLED : table.start();
                if (start != table.start() && !losses.containsKey(table.name()) && present.containsKey(table.name())) {
                    tables.put(table.name(), present.get(table.name()).starting(start));
                    more = true;
                }
            }
        }
    }

    /** Whether a table is a partition that is gone, and whose rows the user wants gone from the target too. */
    boolean takesItsRowsAlong(String name) {
        MirroredTable before = requireNonNull(known.get(name));
        return forgotten.contains(name) && before.isPartition() && choice.isRecopied(before);
    }

    private boolean isCopied(String name) {
        return tables.containsKey(name) && tables.get(name).isCopied();
    }

    /** By their names, each as it starts. */
    Map<String, MirroredTable> tables() {
        return tables;
    }

    List<MirroredTable> copied() {
        return tables.values().stream().filter(MirroredTable::isCopied).toList();
    }

    List<String> awaited() {
        return awaited;
    }

    List<String> forgotten() {
        return forgotten;
    }

    /** The columns of a table that its rows in the target have yet to get. */
    Set<String> addedTo(MirroredTable table) {
        Set<String> added = new HashSet<>(
                table.start() == Start.EXTENDED && request.fills()
                        ? table.facts().names()
                        : List.of());
        Optional.ofNullable(known.get(table.name()))
                .ifPresent(before -> before.facts().names().forEach(added::remove));
        return added;
    }

    /** For the position that is stored first. A table is extended only with the commit that fills its new columns. */
    State before() {
        return MirroredTable.stateOf(tables.values().stream()
                .map(table -> table.start() == Start.EXTENDED ? requireNonNull(known.get(table.name())) : table)
                .toList());
    }

    /** What stops the mirror, at the latest when it has caught up. */
    Optional<JobException> stop() {
        return losses.entrySet().stream().findFirst().map(loss -> stopFor(loss.getKey(), loss.getValue()));
    }

    static JobException stopFor(String name, String loss) {
        String table = MirroredTable.label(name);
        return new JobException("the mirror stops, as the source's table " + table + " " + loss
                + ". The target has lost nothing. To have it follow, run once with --recopy " + table
                + "; to keep its table as it is, add --exclude " + table + " (in a job, \"exclude\") from now on");
    }
}
