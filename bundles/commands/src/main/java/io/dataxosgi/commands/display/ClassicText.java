package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** DataX's progress line and summary. Schedulers parse them, so every byte is fixed, the misspelling included. */
final class ClassicText {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private ClassicText() {}

    /** The totals, with the speed since {@code before}, which was {@code gap} ago. */
    static String progress(Communication totals, Communication before, Duration gap) {
        long seconds = Math.max(1, gap.toSeconds());
        long bytes = totals.bytesRead();
        StringJoiner line = new StringJoiner(" | ")
                .add("Total " + records(totals) + " records, " + bytes + " bytes")
                .add("Speed " + Units.size(Math.max(0, bytes - before.bytesRead()) / seconds, "") + "/s, "
                        + Math.max(0, records(totals) - records(before)) / seconds + " records/s")
                .add("Error " + totals.recordsDirty() + " records, "
                        + (totals.get(Counter.READ_DIRTY_BYTES) + totals.get(Counter.WRITE_DIRTY_BYTES)) + " bytes")
                .add(" All Task WaitWriterTime " + seconds(totals, Counter.WAIT_WRITER_NANOS))
                .add(" All Task WaitReaderTime " + seconds(totals, Counter.WAIT_READER_NANOS));
        if (transformed(totals)) {
            line.add("Transfermor Success " + totals.get(Counter.TRANSFORMED_RECORDS) + " records")
                    .add("Transformer Error " + totals.get(Counter.TRANSFORM_DIRTY_RECORDS) + " records")
                    .add("Transformer Filter " + totals.get(Counter.FILTERED_RECORDS) + " records")
                    .add("Transformer usedTime " + seconds(totals, Counter.TRANSFORM_NANOS));
        }
        double done = totals.state() == RunState.SUCCEEDED ? 1 : totals.progress();
        return line.add(String.format(Locale.ROOT, "Percentage %.2f%%", done * 100))
                .toString();
    }

    /** The summary, and the transformers' if they saw rows. Each starts and ends with a line break. */
    static List<String> summaries(JobReport report) {
        Communication totals = report.totals();
        long seconds = Math.max(1, report.transferTime().toSeconds());
        String summary = "\n"
                + entry("任务启动时刻", TIME.format(report.started()))
                + entry("任务结束时刻", TIME.format(report.started().plus(report.elapsed())))
                + entry("任务总计耗时", report.elapsed().toSeconds() + "s")
                + entry("任务平均流量", Units.size(totals.get(Counter.SENT_BYTES) / seconds, "") + "/s")
                + entry("记录写入速度", totals.get(Counter.SENT_RECORDS) / seconds + "rec/s")
                + entry("读出记录总数", records(totals))
                + entry("读写失败总数", totals.recordsDirty());
        String transformers = "\n"
                + entry("Transformer成功记录总数", totals.get(Counter.TRANSFORMED_RECORDS))
                + entry("Transformer失败记录总数", totals.get(Counter.TRANSFORM_DIRTY_RECORDS))
                + entry("Transformer过滤记录总数", totals.get(Counter.FILTERED_RECORDS));
        return transformed(totals) ? List.of(summary, transformers) : List.of(summary);
    }

    /** DataX's total leaves out the rows that transformers dropped. */
    private static long records(Communication totals) {
        return totals.recordsRead() - totals.get(Counter.FILTERED_RECORDS);
    }

    private static boolean transformed(Communication totals) {
        return totals.get(Counter.TRANSFORMED_RECORDS) > 0
                || totals.get(Counter.TRANSFORM_DIRTY_RECORDS) > 0
                || totals.get(Counter.FILTERED_RECORDS) > 0;
    }

    private static String seconds(Communication totals, Counter nanos) {
        return String.format(Locale.ROOT, "%,.3fs", totals.get(nanos) / 1e9);
    }

    private static String entry(String label, Object value) {
        return String.format(Locale.ROOT, "%-26s: %19s\n", label, value);
    }
}
