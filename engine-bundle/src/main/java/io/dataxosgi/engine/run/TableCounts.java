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
    private TableCounts() {}

    /** None for a load of one table. */
    static List<String> lines(
            List<JournalEntry.Task> plan, List<Communication> tasks, Map<Integer, LateRows.Untaken> refusedLate) {
        Map<String, long[]> byTable = new LinkedHashMap<>();
        plan.forEach(task -> byTable.put(label(task), new long[4]));
        for (Communication task : tasks) {
            long[] counts =
                    requireNonNull(byTable.get(label(plan.get(task.address().task()))));
            LateRows.Untaken late = refusedLate.getOrDefault(task.address().task(), LateRows.Untaken.NONE);
            counts[0] += task.recordsRead();
            counts[1] += task.recordsWritten() - late.dirty() - late.filtered();
            counts[2] += task.recordsDirty() + late.dirty();
            counts[3] += task.recordsFiltered() + late.filtered();
        }
        return byTable.size() < 2 || tasks.isEmpty()
                ? List.of()
                : byTable.entrySet().stream()
                        .map(table -> String.format(
                                Locale.ROOT,
                                "%s: %,d read, %,d written, %,d dirty"
                                        + (table.getValue()[3] == 0 ? "" : ", %,d filtered"),
                                table.getKey(),
                                table.getValue()[0],
                                table.getValue()[1],
                                table.getValue()[2],
                                table.getValue()[3]))
                        .toList();
    }

    private static String label(JournalEntry.Task task) {
        return Stream.of(task.source().table(), task.target().table())
                .filter(table -> !table.isEmpty())
                .distinct()
                .collect(joining(" to "));
    }
}
