package io.dataxosgi.commands.display;

import io.dataxosgi.api.job.JobReport;

/** Where a run's dirty rows are, and why they were dirty. */
final class RejectedRowsText {
    private static final int MOST_REASONS = 10;

    private RejectedRowsText() {}

    /** Empty if no row was dirty. */
    static String of(JobReport report) {
        Table reasons = new Table("  ");
        report.rejectedReasons().entrySet().stream()
                .limit(MOST_REASONS)
                .forEach(reason -> reasons.add(Units.rows(reason.getValue()), reason.getKey()));
        int more = report.rejectedReasons().size() - MOST_REASONS;
        return report.rejectedFile()
                .map(file -> "Dirty rows are in " + file + "\n" + reasons
                        + (more > 0 ? "  and " + more + " more reasons\n" : ""))
                .orElse("");
    }
}
