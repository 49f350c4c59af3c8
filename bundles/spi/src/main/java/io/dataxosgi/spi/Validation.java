package io.dataxosgi.spi;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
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

    /**
     * Tries a constant of the job file as {@code RowSender.addParsed} would read it.
     *
     * @throws DataException if it would make every row dirty
     */
    void tryParsing(Kind kind, String text);
}
