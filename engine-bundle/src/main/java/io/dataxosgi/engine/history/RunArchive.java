package io.dataxosgi.engine.history;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The runs that have ended, in a folder for each final state, so that a listing opens only what it shows. */
record RunArchive(Path root, Function<String, Path> logFiles, IdempotencyKeys keys) {

    void add(RunRecord run) throws IOException {
        RecordFiles.write(PrivateFiles.createFolders(folder(run.state())), run);
    }

    Optional<RunRecord> find(String id) throws IOException {
        for (Path folder : folders(EnumSet.allOf(RunState.class))) {
            Optional<RunRecord> run = RecordFiles.read(RecordFiles.file(folder, id));
            if (run.isPresent()) {
                return run;
            }
        }
        return Optional.empty();
    }

    /** The ids of the runs in these states, oldest first, each with the folder of its record. */
    NavigableMap<String, Path> index(Set<RunState> states) throws IOException {
        NavigableMap<String, Path> index = new TreeMap<>();
        for (Path folder : folders(states)) {
            RecordFiles.ids(folder).forEach(id -> index.put(id, folder));
        }
        return index;
    }

    /** Removes the oldest runs with their logs and keys. The record goes last, so that a crash strands nothing. */
    void prune(int keep, String justEnded) throws IOException {
        NavigableMap<String, Path> index = index(EnumSet.allOf(RunState.class));
        // However long ago it began, its summary points to its log.
        index.remove(justEnded);
        while (index.size() >= keep) {
            Map.Entry<String, Path> oldest = index.pollFirstEntry();
            Path file = RecordFiles.file(oldest.getValue(), oldest.getKey());
            try {
                Optional<String> key = RecordFiles.read(file).map(RunRecord::key);
                if (key.isPresent()) {
                    keys.forget(key.get(), oldest.getKey());
                }
            } catch (RecordFiles.NewerFormatException e) {
                continue;
            }
            removeLog(oldest.getKey());
            Files.deleteIfExists(file);
        }
    }

    private void removeLog(String id) throws IOException {
        Path log = logFiles.apply(id);
        Files.deleteIfExists(log);
        // A run may be about to open its log in today's folder.
        if (RunIds.day(id).compareTo(LocalDate.now(ZoneOffset.UTC).toString()) < 0) {
            try {
                Files.deleteIfExists(requireNonNull(log.getParent()));
            } catch (DirectoryNotEmptyException e) {
                // It goes with the day's last run.
            }
        }
    }

    private List<Path> folders(Set<RunState> states) {
        return states.stream().filter(RunState::isFinal).map(this::folder).toList();
    }

    private Path folder(RunState state) {
        return root.resolve(state.name().toLowerCase(Locale.ROOT));
    }
}
