package io.dataxosgi.spi;

import org.osgi.annotation.versioning.ProviderType;

/** Collects what is wrong with a job file, so that the user learns all of it in one pass. */
@ProviderType
public interface Validation extends Context {
    /**
     * Records a mistake that stops the job.
     *
     * @param place from {@code Config.place}
     * @param message the cause and the way out
     */
    void error(String place, String message);

    /** Records a likely mistake. It stops the job only under {@code job.setting.strict}. */
    void warning(String place, String message);
}
