package io.dataxosgi.spi.row;

import java.time.temporal.Temporal;
import org.osgi.annotation.versioning.ProviderType;

/** A date pattern of a job file, in the letters of {@code SimpleDateFormat}. Safe for use from any thread. */
@ProviderType
public interface DatePattern {
    /**
     * Reads the whole text: as an {@code Instant} if it has a zone, else as a {@code LocalDateTime}, in which absent
     * fields are those of 1970-01-01 00:00.
     *
     * @throws DataException if the text does not match, or is no real date
     */
    Temporal parse(String text);

    /** Writes a {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime} or {@code Instant}. */
    String format(Temporal value);
}
