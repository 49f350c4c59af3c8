package io.dataxosgi.engine.history;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads and writes the files of the history. Another process may be at them, so each appears whole or not at all. */
final class RecordFiles {
    private static final int FORMAT = 1;
    private static final String SUFFIX = ".json";

    private RecordFiles() {}

    static Path file(Path folder, String id) {
        return folder.resolve(id + SUFFIX);
    }

    static void write(Path folder, RunRecord run) throws IOException {
        JsonObject stored = new JsonObject();
        stored.addProperty("format", FORMAT);
        stored.addProperty("key", run.key());
        stored.add("run", run.json());
        PrivateFiles.replace(file(folder, run.id()), stored.toString());
    }

    /** Empty if there is no such file, or a crash of the machine has damaged it. */
    static Optional<RunRecord> read(Path file) throws IOException {
        try {
            JsonElement stored = JsonParser.parseString(Files.readString(file));
            if (!(stored instanceof JsonObject object) || !(object.get("format") instanceof JsonPrimitive format)) {
                return Optional.empty();
            }
            if (!format.equals(new JsonPrimitive(FORMAT))) {
                throw new NewerFormatException(file + " has format " + format + ", and this release reads only "
                        + FORMAT + "; use the release that wrote it");
            }
            return object.get("run") instanceof JsonObject run
                    ? Optional.of(
                            new RunRecord(run, RunRecord.text(object, "key").orElse(null)))
                    : Optional.empty();
        } catch (NoSuchFileException | CharacterCodingException | JsonParseException e) {
            return Optional.empty();
        }
    }

    /** The ids of the records in a folder, in no order. */
    static List<String> ids(Path folder) throws IOException {
        return names(folder).stream()
                .filter(name -> name.endsWith(SUFFIX))
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .filter(RunIds::isId)
                .toList();
    }

    static List<String> names(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> folder.relativize(file).toString()).toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    /** A later release wrote the file, so it is left as it is. */
    static final class NewerFormatException extends IOException {
        NewerFormatException(String message) {
            super(message);
        }
    }
}
