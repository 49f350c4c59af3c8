package io.dataxosgi.engine.jobfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Fetches the text of a job file or of {@code core.json}. */
final class JobSource {
    static final int MOST_BYTES = 8 << 20;

    private static final Pattern URL = Pattern.compile("(?i)(https?|file)://.*");
    private static final int TIMEOUT_MILLIS = 10_000;

    private JobSource() {}

    static String read(String location, Path workingDirectory) {
        try {
            if (URL.matcher(location).matches()) {
                return download(location);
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

    private static String download(String location) {
        String name = nameOf(location);
        try {
            URLConnection connection = URI.create(location).toURL().openConnection();
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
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
        if (bytes.length > MOST_BYTES) {
            throw new JobException(name + ": larger than 8 MB, the limit for a job file; is this the right file?");
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new JobException(name + ": not UTF-8 text; save the file as UTF-8, not as UTF-16, GBK or ANSI", e);
        }
    }
}
