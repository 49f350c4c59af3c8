package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.FileCalendar;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.hadoop.metadata.FileMetaData;

/**
 * What the dates and timestamps of a Parquet file mean. The format says Gregorian, but Hive and Spark have not always.
 *
 * @param wallClock whether INT96 is a clock's reading, and not an instant
 * @param annotated the calendar of dates, and of timestamps other than INT96
 * @param zone in which the writer saw instants
 */
record ParquetTimes(boolean wallClock, FileCalendar annotated, FileCalendar int96, Optional<ZoneId> zone) {
    /** Hive's key for whether dates are Gregorian. */
    static final String PROLEPTIC = "writer.date.proleptic";

    private static final String SPARK = "org.apache.spark.";
    private static final Pattern JAVA_WRITER = Pattern.compile("parquet-mr(?: version (\\d{1,4})\\.(\\d{1,4}))?.*");

    static ParquetTimes gregorian(boolean wallClock) {
        return new ParquetTimes(wallClock, FileCalendar.GREGORIAN, FileCalendar.GREGORIAN, Optional.empty());
    }

    /** Takes the calendar and the zone that the job names, for a file that does not. */
    static ParquetTimes of(FileMetaData file, boolean wallClock, Optional<String> stated, Optional<ZoneId> zone) {
        Map<String, String> keys = file.getKeyValueMetaData();
        Matcher writer = JAVA_WRITER.matcher(Objects.requireNonNullElse(file.getCreatedBy(), "parquet-mr"));
        if (!writer.matches()) {
            return gregorian(wallClock);
        }
        if (keys.containsKey(SPARK + "version") || keys.containsKey(SPARK + "sql.parquet.row.metadata")) {
            String version = keys.getOrDefault(SPARK + "version", "2.");
            return new ParquetTimes(
                    wallClock,
                    julianIf(version.matches("[12]\\..*") || keys.containsKey(SPARK + "legacyDateTime")),
                    julianIf(version.matches("([12]|3\\.0)\\..*") || keys.containsKey(SPARK + "legacyINT96")),
                    Optional.ofNullable(keys.get(SPARK + "timeZone"))
                            .map(id -> TimeZone.getTimeZone(id).toZoneId())
                            .or(() -> zone));
        }
        if (!file.getSchema().getName().equals("hive_schema")) {
            return gregorian(wallClock);
        }
        int library = writer.group(1) == null
                ? 0
                : Integer.parseInt(writer.group(1)) * 100 + Integer.parseInt(writer.group(2));
        // Hive 3.1, with the library 1.10, changed its calendar and did not say so. No Hive is silent with 1.18.
        FileCalendar silent =
                library < 110 ? FileCalendar.JULIAN : library < 118 ? FileCalendar.UNKNOWN : FileCalendar.GREGORIAN;
        return new ParquetTimes(
                wallClock,
                keys.containsKey(PROLEPTIC) ? julianIf(!Boolean.parseBoolean(keys.get(PROLEPTIC))) : silent.or(stated),
                (keys.containsKey("writer.time.zone") ? FileCalendar.UNKNOWN : silent).or(stated),
                zone);
    }

    private static FileCalendar julianIf(boolean legacy) {
        return legacy ? FileCalendar.JULIAN : FileCalendar.GREGORIAN;
    }
}
