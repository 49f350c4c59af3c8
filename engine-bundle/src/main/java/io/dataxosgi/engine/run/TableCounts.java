package io.dataxosgi.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.connector.LateRows;
import io.dataxosgi.engine.journal.JournalEntry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The summary's line for each of a load's tables. */
final class TableCounts {
    private long read;
    private long written;
    private long dirty;
    private long filtered;

    /** None for a load of one table. */
    static List<String> lines(
            List<JournalEntry.Task> plan, List<Communication> tasks, Map<Integer, LateRows.Untaken> refusedLate) {
        Map<String, TableCounts> byTable = new LinkedHashMap<>();
        plan.forEach(task -> byTable.put(label(task), new TableCounts()));
        for (Communication task : tasks) {
            TableCounts counts =
                    requireNonNull(byTable.get(label(plan.get(task.address().task()))));
            LateRows.Untaken late = refusedLate.getOrDefault(task.address().task(), LateRows.Untaken.NONE);
            counts.read += task.recordsRead();
            counts.written += task.recordsWritten() - late.dirty() - late.filtered();
            counts.dirty += task.recordsDirty() + late.dirty();
            counts.filtered += task.recordsFiltered() + late.filtered();
        }
        if (byTable.size() < 2 || tasks.isEmpty()) {
            return List.of();
        }
        return byTable.entrySet().stream()
                .map(table -> table.getKey() + ": " + table.getValue())
                .toList();
    }

    private static String label(JournalEntry.Task task) {
        return Stream.of(task.source().table(), task.target().table())
                .filter(table -> !table.isEmpty())
                .distinct()
                .collect(joining(" to "));
    }

    @Override
    public String toString() {
        String pattern = "%,d read, %,d written, %,d dirty" + (filtered == 0 ? "" : ", %,d filtered");
        return String.format(Locale.ROOT, pattern, read, written, dirty, filtered);
    }
}
