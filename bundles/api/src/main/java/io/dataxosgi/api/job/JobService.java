package io.dataxosgi.api.job;

import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** The engine. Starting a job never throws for a fault of the job: its run ends as failed. */
@ProviderType
public interface JobService {
    /** Starts a job on threads of its own. */
    JobRun run(JobRequest request);

    /**
     * Starts a check of a job, which writes nothing and is not shown to reporters.
     *
     * @param offline whether to stop short of connecting and probing rights
     */
    JobRun check(JobRequest request, boolean offline);

    /** Lists the plugins by name. */
    List<PluginInfo> plugins();

    /** Lists the jars of the deploy folder that are not in service. */
    List<Deployment.Refusal> refusedJars();
}
