package io.dataxosgi.commands.display;

import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;

/** Shows one run while it goes, and how it ended. */
public interface Display extends JobListener {
    void finish(JobReport report);
}
