package io.dataxosgi.kit.file;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Words the file system's exceptions, several of which carry only a path. */
public final class FileFaults {
    private FileFaults() {}

    /** The path where the exception has one, the cause and the way out. */
    public static String describe(IOException fault) {
        if (fault instanceof NoSuchFileException) {
            return fault.getMessage() + ": no such file or folder; check the path";
        }
        if (fault instanceof AccessDeniedException) {
            return fault.getMessage() + ": permission denied; give the user " + System.getProperty("user.name")
                    + " access";
        }
        if (fault instanceof FileAlreadyExistsException) {
            return fault.getMessage() + ": a file of that name is in the way";
        }
        if (fault instanceof NotDirectoryException) {
            return fault.getMessage() + ", as it is a file; path names a folder, and fileName the files in it";
        }
        return Objects.requireNonNullElse(fault.getMessage(), fault.toString());
    }

    /** The failure of a step, which the engine may retry if a lost connection was behind it. */
    static JobException failure(Config config, Parameter<?> key, String step, IOException fault) {
        return ConnectionLostException.behind(fault)
                .<JobException>map(lost ->
                        new TransientException(config.place(key) + ": " + step + " " + lost.getMessage(), fault))
                .orElseGet(() -> config.error(key, step + " " + describe(fault), fault));
    }
}
