package io.dataxosgi.plugin.txtfile;

import static io.dataxosgi.plugin.txtfile.TxtFileWriter.FILE_NAME;
import static io.dataxosgi.plugin.txtfile.TxtFileWriter.PATH;
import static io.dataxosgi.plugin.txtfile.TxtFileWriter.WRITE_MODE;

import io.dataxosgi.kit.text.OutputNames;
import io.dataxosgi.kit.text.OutputPlan;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The writer's part of a job: it publishes the tasks' files, and only then removes those that they replace. */
final class OutputFolder implements Writer.Job {
    private final Config config;
    private final JobContext context;
    private final Path folder;
    private final OutputPlan names;
    private final String mode;

    /** What this run has renamed, for as long as taking it back would leave the old output whole. */
    private final List<Path> revocable = new ArrayList<>();

    /** Whether some of the new files may be out, with no way back. */
    private boolean irrevocable;
    /** What earlier runs staged and never published, as after a crash. */
    private List<Path> abandoned = List.of();

    OutputFolder(Config config, String mode, OutputPlan names, JobContext context) {
        this.config = config;
        this.context = context;
        this.folder = context.resolve(config.get(PATH));
        this.names = names;
        this.mode = mode;
        this.irrevocable = context.isResumed();
    }

    /** Fails if the folder cannot be created or written, or holds a conflicting name. */
    void check() {
        Path existing = folder;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing)) {
            throw config.error(PATH, existing + " is a file; path names a folder, and fileName the files in it");
        }
        if (!Files.isWritable(existing)) {
            throw failure("write to", new AccessDeniedException(existing.toString()));
        }
        if (!context.isResumed()) {
            refuseConflict(Set.of());
        }
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }

    @Override
    public void prepare() {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw failure("create", e);
        }
        // Without a guarantee, another run of the job may be under way.
        if (context.guarantee() != Guarantee.NONE || context.isRestarted()) {
            remove(
                    list(name -> names.tagOf(name)
                            .filter(tag -> tag.startsWith(context.jobId()))
                            .isPresent()),
                    "cannot remove the unfinished output");
        }
        abandoned = list(name -> names.tagOf(name).isPresent());
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return names.split(sources, name -> mode.equals("append") && Files.exists(folder.resolve(name)));
    }

    @Override
    public void commit(List<State> receipts) {
        Map<String, List<Path>> parts = new LinkedHashMap<>();
        for (State receipt : receipts) {
            String name = receipt.text(StagedFile.NAME);
            parts.computeIfAbsent(
                            receipt.has(StagedFile.PUBLISHED) ? receipt.text(StagedFile.PUBLISHED) : name,
                            absent -> new ArrayList<>())
                    .add(staged(name));
        }
        Set<String> own = parts.keySet();
        // Those of a publication that was cut off are this load's own.
        refuseConflict(context.isResumed() ? own : Set.of());
        List<Path> obsolete = list(this::isStagedByThisLoad);
        if (mode.equals("truncate")) {
            obsolete.addAll(abandoned);
            obsolete.addAll(list(name -> names.owns(name) && !own.contains(name)));
        }
        List<Path> published = publish(parts);
        remove(obsolete, "the new files are in place, but cannot remove");
        context.note(
                published.size() == 1
                        ? "Rows are in " + published.get(0)
                        : "Rows are in " + published.size() + " files: " + commonStart(published) + "*");
    }

    @Override
    public void abort() {
        if (irrevocable && context.guarantee() != Guarantee.NONE) {
            throw config.error(
                    PATH, "some of the new files may be in " + folder + " already; run the job again to finish it");
        }
        if (irrevocable) {
            revocable.clear();
        }
        revocable.addAll(list(this::isStagedByThisLoad));
        remove(revocable, "cannot remove the unfinished output");
    }

    /** Completes what an earlier run began. */
    private List<Path> publish(Map<String, List<Path>> parts) {
        parts.forEach((name, staged) -> {
            if (!staged.stream().allMatch(Files::exists) && !(irrevocable && Files.exists(folder.resolve(name)))) {
                throw config.error(
                        PATH, "cannot publish " + name + ", as its staged file is gone; run the job with --restart");
            }
        });
        try {
            Map<Path, Path> moves = new LinkedHashMap<>();
            for (Map.Entry<String, List<Path>> file : parts.entrySet()) {
                if (file.getValue().stream().allMatch(Files::exists)) {
                    moves.put(joined(file.getKey(), file.getValue()), folder.resolve(file.getKey()));
                }
            }
            for (Map.Entry<Path, Path> move : moves.entrySet()) {
                boolean replacing = Files.exists(move.getValue());
                revocable.add(Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE));
                irrevocable |= replacing;
            }
        } catch (IOException e) {
            throw failure("publish", e);
        }
        forceFolder();
        irrevocable = true;
        return parts.keySet().stream().map(folder::resolve).toList();
    }

    /** The parts stay until the whole is published, so that a crash can repeat this. */
    private Path joined(String name, List<Path> parts) throws IOException {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Path whole = staged(new OutputNames(name).next());
        try (FileChannel channel = FileChannel.open(whole, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            for (Path part : parts) {
                Files.copy(part, Channels.newOutputStream(channel));
            }
            channel.force(true);
        }
        return whole;
    }

    private static String commonStart(List<Path> files) {
        String start = files.get(0).toString().replaceFirst("__[0-9a-f_]{36}$", "__");
        for (Path file : files) {
            while (!file.toString().startsWith(start)) {
                start = start.substring(0, start.length() - 1);
            }
        }
        return start;
    }

    private Path staged(String name) {
        return folder.resolve(OutputNames.staged(name, OutputNames.tag(context)));
    }

    private void remove(List<Path> files, String complaint) {
        for (Path file : files) {
            try {
                if (!Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
                    Files.deleteIfExists(file);
                }
            } catch (IOException e) {
                throw config.error(PATH, complaint + " " + FileFaults.describe(e), e);
            }
        }
        forceFolder();
    }

    /** Without this, a power cut could keep the removal of the old files and lose the renaming of the new. */
    private void forceFolder() {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException e) {
            context.logger().log(Level.DEBUG, "The file system cannot force the folder " + folder, e);
        }
    }

    private void refuseConflict(Set<String> own) {
        if (!mode.equals("nonConflict")) {
            return;
        }
        List<Path> conflicts =
                list(name -> names.conflictsWith(name) && !OutputNames.isStaged(name) && !own.contains(name));
        if (!conflicts.isEmpty()) {
            throw config.error(
                    WRITE_MODE,
                    "nonConflict forbids names like \"" + config.get(FILE_NAME) + "\", but " + conflicts.get(0)
                            + " exists; move it away, or use truncate or append");
        }
    }

    private boolean isStagedByThisLoad(String name) {
        return names.tagOf(name).equals(Optional.of(OutputNames.tag(context)));
    }

    List<Path> list(Predicate<String> wanted) {
        if (!Files.isDirectory(folder)) {
            return new ArrayList<>();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> wanted.test(entry.getFileName().toString()))
                    .collect(Collectors.toCollection(ArrayList::new));
        } catch (IOException e) {
            throw failure("list", e);
        }
    }

    private JobException failure(String action, IOException cause) {
        return config.error(PATH, "cannot " + action + " " + FileFaults.describe(cause), cause);
    }
}
