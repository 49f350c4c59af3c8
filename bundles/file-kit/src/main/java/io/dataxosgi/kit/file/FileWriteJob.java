package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The writer's part of a job: it publishes the tasks' files, and only then removes those that they replace. Each phase
 * drops its connection, which a server would not keep through a long load.
 */
final class FileWriteJob implements Writer.Job {
    private final Config config;
    private final AbstractFileWriter writer;
    private final String mode;
    private final OutputPlan names;
    private final Folder folder;
    private final JobContext context;
    private final boolean partitioned;

    /** What this run has renamed, for as long as taking it back would leave the old output whole. */
    private final List<String> revocable = new ArrayList<>();

    /** Whether some of the new files may be out, with no way back. */
    private boolean irrevocable;

    /** What earlier runs staged and never published, as after a crash. */
    private List<String> abandoned = List.of();

    FileWriteJob(AbstractFileWriter writer, Config config, String mode, OutputPlan names, JobContext context) {
        this.config = config;
        this.writer = writer;
        this.mode = mode;
        this.names = names;
        this.folder = writer.folder(config, context);
        this.context = context;
        this.partitioned = !writer.destination(config).partitionBy().isEmpty();
        this.irrevocable = context.isResumed();
    }

    /** Fails if the folder cannot be created or written, or holds a conflicting name. */
    void check() {
        try (folder) {
            folder.store().checkWritable(folder.path());
            Optional<FileEntry> found = folder.store().stat(folder.path());
            if (found.isEmpty()) {
                writer.checkMissingFolder(folder.label(), config);
            } else if (!found.get().isFolder()) {
                throw new NotDirectoryException(folder.label());
            }
            if (!context.isResumed()) {
                refuseConflict(Set.of());
                refuseStrangers();
            }
        } catch (IOException e) {
            throw writer.failure(config, "cannot write to", e);
        }
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }

    @Override
    public boolean clearsTarget() {
        return mode.equals("truncate") || mode.equals("replace");
    }

    /** Not every format can be joined from parts. */
    @Override
    public boolean needsWholeSources() {
        return names.isSingle();
    }

    @Override
    public boolean prefersFewTasks() {
        return partitioned || names.cannotJoinParts();
    }

    @Override
    public void prepare() {
        try (folder) {
            folder.store().createFolder(folder.path());
            // Without a guarantee, another run of the job may be under way.
            if (context.guarantee() != Guarantee.NONE || context.isRestarted()) {
                remove(
                        list(name -> names.tagOf(name).orElse("").startsWith(context.jobId())),
                        "cannot remove the unfinished output");
            }
            abandoned = list(name -> names.tagOf(name).isPresent());
        } catch (IOException e) {
            throw writer.failure(config, "cannot create", e);
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        try (folder) {
            return names.split(sources, new HashSet<>(mode.equals("append") ? folder.list() : List.of())::contains);
        } catch (IOException e) {
            throw writer.failure(config, "cannot list", e);
        }
    }

    @Override
    public void commit(List<State> receipts) {
        Map<String, List<String>> parts = new LinkedHashMap<>();
        for (State receipt : receipts.stream().flatMap(FileWriteJob::filesOf).toList()) {
            if (!receipt.has(StagedFile.NAME)) {
                continue;
            }
            String name = receipt.text(StagedFile.NAME);
            parts.computeIfAbsent(
                            receipt.has(StagedFile.PUBLISHED) ? receipt.text(StagedFile.PUBLISHED) : name,
                            absent -> new ArrayList<>())
                    .add(staged(name));
        }
        Set<String> own = parts.keySet();
        Set<String> partitions = own.stream().map(Folder::foldersOf).collect(Collectors.toSet());
        writer.beforePublishing(partitions, config, context);
        try (folder) {
            // Those of a publication that was cut off are this load's own.
            refuseConflict(context.isResumed() ? own : Set.of());
            List<String> obsolete = list(this::isStagedByThisLoad);
            obsolete.addAll(clearsTarget() ? abandoned : List.of());
            replaced(partitions).stream().filter(name -> !own.contains(name)).forEach(obsolete::add);

            obsolete.removeAll(publish(parts));
            remove(obsolete, "the new files are in place, but cannot remove");
        } catch (IOException e) {
            throw writer.failure(config, "cannot publish", e);
        }
        writer.afterPublishing(partitions, config, context);
        if (own.size() > 1 && partitioned) {
            context.note("Rows are in " + own.size() + " files of " + partitions.size()
                    + (partitions.size() == 1 ? " partition: " : " partitions: ") + folder.label());
        } else if (!own.isEmpty()) {
            context.note(
                    own.size() == 1
                            ? "Rows are in " + folder.label(own.iterator().next())
                            : "Rows are in " + own.size() + " files: " + folder.label(commonStart(own) + "*"));
        }
    }

    private static Stream<State> filesOf(State receipt) {
        return receipt.has(StagedFiles.FILES)
                ? receipt.list(StagedFiles.FILES, State.class).stream()
                : Stream.of(receipt);
    }

    /** The files that make way for the new ones, which go into these folders. */
    private List<String> replaced(Set<String> partitions) throws IOException {
        return switch (mode) {
            case "truncate" -> published().stream().filter(names::owns).toList();
            case "replace" -> filesOfTable();
            case "replacePartitions" ->
                folder.listPartitions().stream()
                        .filter(name -> Folder.leadingTo(List.of(name)).stream()
                                .anyMatch(above -> partitions.contains(above + "/")))
                        .toList();
            default -> List.of();
        };
    }

    /** The names in the folder, and the files of its partitions if this job has any. */
    private List<String> published() throws IOException {
        List<String> all = folder.list();
        all.addAll(partitioned ? folder.listPartitions() : List.of());
        return all;
    }

    @Override
    public void abort() throws IOException {
        if (irrevocable && context.isJournalled()) {
            throw config.error(
                    writer.pathKey,
                    "some of the new files may be in " + folder.label() + " already; run the job again to finish it");
        }
        if (irrevocable) {
            revocable.clear();
        }
        try (folder) {
            revocable.addAll(list(this::isStagedByThisLoad));
            remove(revocable, "cannot remove the unfinished output");
        }
    }

    /** Completes what an earlier run began. Returns the staged files that are gone by it. */
    private Set<String> publish(Map<String, List<String>> parts) throws IOException {
        Set<String> present = new HashSet<>(published());
        for (Map.Entry<String, List<String>> file : parts.entrySet()) {
            for (String staged : file.getValue()) {
                // Some servers leave hidden names out of their listings.
                if (present.contains(staged) || folder.size(staged) >= 0) {
                    present.add(staged);
                } else if (!(irrevocable && present.contains(file.getKey()))) {
                    throw config.error(
                            writer.pathKey,
                            "cannot publish " + file.getKey()
                                    + ", as its staged file is gone; run the job with --restart");
                }
            }
        }
        Map<String, String> moves = new LinkedHashMap<>();
        for (Map.Entry<String, List<String>> file : parts.entrySet()) {
            if (present.containsAll(file.getValue())) {
                moves.put(joined(file.getValue()), file.getKey());
            }
        }
        for (String partition : moves.values().stream()
                .map(Folder::foldersOf)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList()) {
            folder.store().createFolder(folder.pathOf(partition));
        }
        // Those that take an old file's place come last, as there is no way back from them.
        for (boolean replacing : List.of(false, true)) {
            Map<String, String> paths = new LinkedHashMap<>();
            moves.forEach((staged, name) -> {
                if (present.contains(name) == replacing) {
                    // Noted first, as a server may carry out a renaming whose answer is lost.
                    irrevocable |= replacing;
                    revocable.add(name);
                    paths.put(folder.pathOf(staged), folder.pathOf(name));
                }
            });
            folder.store().renameAll(paths);
        }
        Folder.leadingTo(moves.values()).forEach(changed -> folder.store().force(folder.pathOf(changed)));
        irrevocable = true;
        return moves.keySet();
    }

    /** The parts stay until the whole is published, so that a crash can repeat this. */
    private String joined(List<String> parts) throws IOException {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        String whole = OutputNames.another(parts.get(0));
        // The draft may take up the folder's own connection.
        try (FileStore.Draft draft = folder.store().create(folder.pathOf(whole));
                Folder source = writer.folder(config, context)) {
            DraftStream out = new DraftStream(draft, 0);
            for (String part : parts) {
                try (InputStream in = source.file(part).open(0)) {
                    in.transferTo(out);
                }
            }
            out.seal();
        }
        return whole;
    }

    private static String commonStart(Set<String> files) {
        String start = files.iterator().next().replaceFirst("(?s)__[0-9a-f_]{32}.*", "__");
        for (String file : files) {
            while (!file.startsWith(start)) {
                start = start.substring(0, start.length() - 1);
            }
        }
        return start;
    }

    private String staged(String name) {
        return OutputNames.staged(name, OutputNames.tag(context));
    }

    private void remove(List<String> files, String complaint) {
        try {
            folder.store().deleteAll(files.stream().map(folder::pathOf).toList());
            for (String changed : Folder.leadingTo(files)) {
                folder.store().force(folder.pathOf(changed));
                if (!changed.isEmpty()) {
                    folder.store().deleteFolder(folder.pathOf(changed));
                }
            }
        } catch (IOException e) {
            throw writer.failure(config, complaint, e);
        }
    }

    private void refuseStrangers() throws IOException {
        if (!partitioned && !mode.equals("replace")) {
            return;
        }
        for (String file : filesOfTable()) {
            Optional<String> objection =
                    clearsTarget() && names.owns(file) ? Optional.empty() : writer.objectionTo(file, config);
            if (objection.isPresent()) {
                throw config.error(writer.pathKey, folder.label(file) + " " + objection.get());
            }
        }
    }

    private List<String> filesOfTable() throws IOException {
        return Stream.concat(folder.listFiles().stream(), folder.listPartitions().stream())
                .toList();
    }

    private void refuseConflict(Set<String> own) throws IOException {
        if (!mode.equals("nonConflict")) {
            return;
        }
        List<String> conflicts = published().stream()
                .filter(name -> (name.contains("/") || names.conflictsWith(name))
                        && !OutputNames.isStaged(name)
                        && !own.contains(name))
                .toList();

        if (!conflicts.isEmpty()) {
            throw config.error(
                    AbstractFileWriter.WRITE_MODE,
                    "nonConflict forbids "
                            + (partitioned
                                    ? "files in the partitions"
                                    : "names like \""
                                            + writer.destination(config).fileName() + "\"")
                            + ", but "
                            + folder.label(conflicts.get(0))
                            + " exists; move it away, or use truncate or append (in copy, --replace or --append)");
        }
    }

    private boolean isStagedByThisLoad(String name) {
        return names.tagOf(name).equals(Optional.of(OutputNames.tag(context)));
    }

    private List<String> list(Predicate<String> wanted) {
        try {
            List<String> found = folder.list();
            found.removeIf(wanted.negate());
            return found;
        } catch (IOException e) {
            throw writer.failure(config, "cannot list", e);
        }
    }
}
