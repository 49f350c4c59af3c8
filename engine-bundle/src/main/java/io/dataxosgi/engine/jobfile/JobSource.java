package io.dataxosgi.engine.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/** Fetches the text of a job file or of {@code core.json}. */
final class JobSource {
    /** Stands for bytes that are not UTF-8, which do no harm in a comment. Unicode keeps it free of any meaning. */
    static final char INVALID = 0xFFFF;

    static final String NOT_UTF_8 = "not UTF-8 text; save the file as UTF-8, not as UTF-16, GBK or ANSI";

    private static final int MOST_BYTES = 8 << 20;

    private static final Pattern URL = Pattern.compile("(?i)(https?://|file:/).*");

    private JobSource() {}

    static String read(String location, Path workingDirectory, Duration timeout) {
        try {
            if (URL.matcher(location).matches()) {
                return download(location, (int) timeout.toMillis());
            }
            return read(workingDirectory.resolve(location));
        } catch (IllegalArgumentException e) {
            throw new JobException(nameOf(location) + ": not a valid path or URL", e);
        }
    }

    /** The location without the parts of a URL that may hold a credential. */
    static String nameOf(String location) {
        return URL.matcher(location).matches() ? location.replaceAll("(?<=//)[^/]*@|\\?.*", "") : location;
    }

    static String read(Path file) {
        if (Files.isDirectory(file)) {
            throw new JobException(file + ": this is a folder; name the job file in it");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return decode(file.toString(), in);
        } catch (NoSuchFileException e) {
            throw new JobException(file + ": no such file; check the path of the job file", e);
        } catch (AccessDeniedException e) {
            throw new JobException(file + ": permission denied; make it readable for this user", e);
        } catch (IOException e) {
            throw new JobException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static String download(String location, int timeoutMillis) {
        String name = nameOf(location);
        try {
            URLConnection connection = URI.create(location).toURL().openConnection();
            connection.setConnectTimeout(timeoutMillis);
            connection.setReadTimeout(timeoutMillis);
            try (InputStream in = connection.getInputStream()) {
                return decode(name, in);
            }
        } catch (IOException e) {
            // The cause is left out, as it repeats the whole URL.
            throw new JobException(
                    name + ": cannot be fetched (" + e.toString().replace(location, name) + "); check the URL");
        }
    }

    private static String decode(String name, InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MOST_BYTES + 1);
        checkLength(name, bytes.length);
        return UTF_8.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(INVALID))
                .decode(ByteBuffer.wrap(bytes))
                .toString();
    }

    static void checkLength(String name, int length) {
        if (length > MOST_BYTES) {
            throw new JobException(name + ": larger than 8 MB, the limit for a job file; is this the right file?");
        }
    }
}
