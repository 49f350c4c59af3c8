package io.dataxosgi.kit.format.columnar;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Tells formats apart by their first bytes. That only ever stops a job, whose keys alone choose how to read.
 *
 * @param format the one that the job names
 */
public record FormatCheck(String format, Config config) {
    public static final String TEXT = "text";

    /** Fails if a file is of another format. */
    public void expect(InputFile file) throws IOException {
        String head = bytesAt(file, 0, 4);
        // Text may start like ORC, whose postscript ends with the magic as field 8000, before its length.
        boolean orc = head.startsWith("ORC")
                && (!format.equals(TEXT)
                        || bytesAt(file, Math.max(0, file.size() - 6), 5).equals("\3\3ORC"));
        boolean workbook = !format.equals(TEXT) && (head.equals("PK\3\4") || head.equals("\320\317\21\340"));
        String actual = orc
                ? "orc"
                : workbook
                        ? "xlsx"
                        : Map.of("PAR1", "parquet", "SEQ\6", "seq", "RCF\1", "rc", "Obj\1", "avro")
                                .getOrDefault(head, TEXT);
        if (!actual.equals(format) && !(workbook && format.equals("xls"))) {

            String setting = "set \"" + (config.values().containsKey("fileType") ? "fileType" : "fileFormat") + "\": \""
                    + actual + "\", or ";
            throw new JobException(file.label() + " is not " + format + "; "
                    + (actual.equals(TEXT) ? "if it is text, " + setting + "else " : setting) + "leave it out of path");
        }
    }

    private static String bytesAt(InputFile file, long offset, int count) throws IOException {
        try (InputStream in = file.open(offset)) {
            return new String(in.readNBytes(count), ISO_8859_1);
        }
    }

    /** Runs a step of a library, which throws all kinds of exception for a damaged file. */
    public <T extends @Nullable Object> T decode(InputFile file, Callable<T> step) throws IOException {
        try {
            return step.call();
        } catch (Exception e) {
            throw unreadable(file, e);
        }
    }

    public IOException unreadable(InputFile file, Exception fault) {
        if (fault instanceof JobException worded) {
            throw worded;
        }
        String cause = Objects.requireNonNullElse(
                fault.getMessage(), fault instanceof EOFException ? "it ends too early" : fault.toString());
        return new IOException(
                file.label() + " as " + format + ": " + cause.replace('\n', ' ')
                        + "; it may be damaged, or not yet complete",
                fault);
    }
}
