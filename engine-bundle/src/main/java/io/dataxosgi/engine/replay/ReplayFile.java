package io.dataxosgi.engine.replay;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.plugin.Roundings;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** A file of rejected rows, which its user may have edited. */
record ReplayFile(Path path) {
    /** Takes a row and its line. */
    interface Visitor<E extends Exception> {
        void visit(RejectedRow row, long line) throws E;
    }

    <E extends Exception> void forEach(Visitor<E> visitor) throws E {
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

    /** Which of so many entries of the job's content have rows in it. */
    Set<Integer> contents(int entries) {
        Set<Integer> contents = new TreeSet<>();
        forEach((row, line) -> contents.add(contentOf(row)));
        if (contents.isEmpty()) {
            throw new JobException(path + ": it has no rows, so there is nothing to replay");
        }
        if (contents.stream().anyMatch(content -> content < 0 || content >= entries)) {
            throw new JobException(path
                    + ": it has rows of a content entry that this job does not run; give the job that rejected them");
        }
        return contents;
    }

    static int contentOf(RejectedRow row) {
        return Objects.requireNonNullElse(row.content(), 0);
    }

    /**
     * Whether a replay of it as it stands would judge each row as its load did. A row that could not be read, as for its
     * encoding, may look sound in the file.
     */
    boolean mayFitUnchanged() {
        Set<Boolean> faithful = new HashSet<>();
        forEach((row, line) ->
                faithful.add(row.stage().equals(RejectedRow.WRITE) || Roundings.REASON.equals(row.reason())));
        return !faithful.contains(false);
    }

    /** Changes when the file does. */
    String stamp() throws IOException {
        return path + " " + Files.size(path) + " " + Files.getLastModifiedTime(path);
    }

    private static RejectedRow parse(String line, String place) {
        try {
            return StoredJson.decode(line, RejectedRow.class, RejectedRow.FORMAT, place);
        } catch (JsonParseException e) {
            throw new JobException(
                    place + ": not a rejected row ("
                            + String.valueOf(e.getMessage()).replace("at line 1 ", "at ")
                            + "); keep each row on one line, as the run wrote it, and change only its values",
                    e);
        }
    }
}
