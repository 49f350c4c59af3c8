package io.dataxosgi.kit.file;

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
}
