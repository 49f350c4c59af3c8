package io.dataxosgi.engine.rejected;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.store.Stored;
import io.dataxosgi.spi.JobException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A file of rejected rows, which its user may have edited. */
record RejectedFile(Path path) {
    /** Takes a row and its line. */
    interface Visitor {
        void visit(RejectedRow row, long line) throws Exception;
    }

    void forEach(Visitor visitor) throws Exception {
        // It is read several times, and a pipe would seem empty from the second on.
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new JobException(path + ": it is a pipe or a folder; save the rows to a file, and give that");
        }
        try (BufferedReader lines = Files.newBufferedReader(path)) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                if (!line.isBlank()) {
                    visitor.visit(parse(line, path + ":" + number), number);
                }
            }
        } catch (NoSuchFileException e) {
            throw new JobException(path + ": there is no such file; give the path that the run's summary shows", e);
        } catch (CharacterCodingException e) {
            throw new JobException(path + ": it is not valid UTF-8; save it in that encoding", e);
        } catch (IOException e) {
            throw new JobException(path + ": cannot read it (" + e + "); check the path and your rights", e);
        }
    }

    /** Changes when the file does. */
    String stamp() throws IOException {
        return path + " " + Files.size(path) + " " + Files.getLastModifiedTime(path);
    }

    private static RejectedRow parse(String line, String place) {
        try {
            return Stored.decode(line, RejectedRow.class, RejectedRow.FORMAT, place);
        } catch (JsonParseException e) {
            throw new JobException(
                    place + ": not a rejected row ("
                            + String.valueOf(e.getMessage()).replace("at line 1 ", "at ")
                            + "); keep each row on one line, as the run wrote it, and change only its values",
                    e);
        }
    }
}
