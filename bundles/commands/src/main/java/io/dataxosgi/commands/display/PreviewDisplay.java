package io.dataxosgi.commands.display;

import io.dataxosgi.api.job.JobReport;
import java.io.PrintWriter;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The display of {@code preview}: a table on standard output, and anything else on standard error. */
public record PreviewDisplay(PrintWriter out, PrintWriter err) implements Display {

    @Override
    public void log(Level level, String message) {
        if (level == Level.WARNING) {
            err.println("Warning: " + message);
            err.flush();
        }
    }

    @Override
    public void preview(List<String> columns, List<List<@Nullable String>> rows) {
        if (rows.isEmpty()) {
            err.println("The writer would get no rows.");
            return;
        }
        int width = rows.stream().mapToInt(List::size).max().orElse(0);
        Table table = new Table("");
        table.add(IntStream.range(0, width)
                .mapToObj(i -> i < columns.size() && !columns.get(i).isEmpty() ? columns.get(i) : "[" + i + "]")
                .toArray());
        for (List<@Nullable String> row : rows) {
            table.add(IntStream.range(0, width)
                    .mapToObj(i -> i < row.size() ? cell(row.get(i)) : "")
                    .toArray());
        }
        out.print(table);
    }

    /** Quotes a text that would otherwise look like another, or like none. */
    private static String cell(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        boolean ambiguous = value.isEmpty() || value.equals("NULL") || !value.equals(value.strip());
        return ambiguous ? '"' + value + '"' : value;
    }

    @Override
    public void finish(JobReport report) {
        report.errors().forEach(error -> err.println("Error: " + error));
    }
}
