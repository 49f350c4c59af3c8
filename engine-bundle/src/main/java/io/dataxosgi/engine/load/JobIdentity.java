package io.dataxosgi.engine.load;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.JobOrigin;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.log.Secrets;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.spi.config.Parameter;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells one job from another, and a job from a changed copy of it. Secrets play no part, and only digests are kept. */
public final class JobIdentity {
    /** The purpose of a job's own loads, as against its replays. */
    static final String RUN = "run";

    private static final int DIGEST_DIGITS = 16;
    private static final String GUARANTEE = "job.setting.guarantee";
    private static final String ZONE = "common.column.timeZone";

    private final Job job;
    private final String jobId;
    private final boolean ofLoad;
    private final JobRequest request;
    private @Nullable Map<String, String> fingerprint;
    private @Nullable JobOrigin origin;

    /** Knows a job by its name, or else by where its rows come from and go. */
    JobIdentity(Job job, String purpose, JobRequest request) {
        this.job = job;
        this.request = request;
        this.ofLoad = purpose.equals(RUN);
        Optional<String> name = job.faults().name();
        Object place = name.isPresent() ? name.get() : List.of(location(job.reader()), location(job.writer()));
        this.jobId = digest(purpose + (job.content() == 0 ? "" : job.content() + " ") + place);
    }

    /** It is worked out only for a load that is journalled, or meets one that was. */
    public JobOrigin origin() {
        if (origin != null) {
            return origin;
        }
        Secrets secrets = job.log().secrets();
        String given = request.location();
        String place = given.contains(":")
                ? given
                : request.workingDirectory().resolve(given).normalize().toString();
        // A submitted file comes with its text.
        boolean stored = request.text().isEmpty() || place.contains("://") || new File(place).isFile();
        origin = new JobOrigin(
                stored ? digest(secrets.mask(place)) : "",
                digest(secrets.mask(job.file().text())),
                digest(secrets.mask(new TreeMap<>(request.variables()).toString())),
                System.currentTimeMillis());
        return origin;
    }

    /** What all of the job's runs share. */
    public String ofJob() {
        return jobId;
    }

    /** What those of its runs share that have the same values. */
    String ofValues() {
        Map<String, String> values = new TreeMap<>(fingerprint());
        values.remove(GUARANTEE);
        return digest(jobId + values);
    }

    /** A digest of each value that decides which rows go where, by its path. */
    public Map<String, String> fingerprint() {
        if (fingerprint == null) {
            Map<String, String> digests = new TreeMap<>();
            BiConsumer<String, Object> add = (path, value) -> digests.put(path, digest(value.toString()));
            add.accept(GUARANTEE, job.faults().guarantee());
            walk("common", job.file().config().values().get("common"), List.of(), true, add);
            describe("reader", job.reader(), add);
            describe("writer", job.writer(), add);
            for (int i = 0; i < job.transformers().size(); i++) {
                describe("transformer[" + i + "]", job.transformers().get(i), add);
            }
            fingerprint = digests;
        }
        return fingerprint;
    }

    /** The paths, outside {@code job.setting}, whose values differ from those of an earlier load. */
    List<String> changes(JournalEntry earlier) {
        Map<String, String> before = earlier.fingerprint();
        Map<String, String> now = fingerprint();
        return Stream.concat(before.keySet().stream(), now.keySet().stream())
                .distinct()
                .filter(path -> !path.equals(GUARANTEE) && !Objects.equals(before.get(path), now.get(path)))
                .sorted()
                .toList();
    }

    /** The changes that keep this job from continuing an earlier load. One that states no guarantee takes any. */
    List<String> decisiveChanges(JournalEntry earlier) {

        boolean otherGuarantee = job.faults().isStated() && job.faults().guarantee() != earlier.guarantee();
        return Stream.concat(
                        otherGuarantee ? Stream.of(GUARANTEE) : Stream.empty(),
                        changes(earlier).stream().filter(not(isOf(Parameter::isChangeable))))
                .toList();
    }

    /** Whether an earlier load differs in more than numbers that tune a plugin, such as a batch's size. */
    boolean differsFrom(JournalEntry earlier) {
        return !changes(earlier).stream()
                .allMatch(isOf(
                        each -> each.isChangeable() && each.type().jsonType().equals("integer")));
    }

    public boolean isOfReplay() {
        return !ofLoad;
    }

    /** Whether another job is this one before an edit: the same command ran it, into the same tables at whatever URL. */
    public boolean isEditOf(@Nullable JobOrigin earlier, Map<String, String> itsFingerprint) {
        if (!ofLoad || earlier == null || !origin().isEditOf(earlier)) {
            return false;
        }
        Map<String, Object> places =
                new TreeMap<>(Map.of("writer.name", job.writer().name()));
        walk("writer.parameter", job.writer().config().values(), job.writer().parameters(), false, places::put);
        places.values().removeIf(place -> place.toString().matches("(?s)jdbc:.*|\\w[-+\\w]*://.*"));
        return places.size() > 1
                && places.keySet().stream()
                        .allMatch(path -> Objects.equals(fingerprint().get(path), itsFingerprint.get(path)));
    }

    boolean choosesOtherRowsThan(JournalEntry earlier) {
        return changes(earlier).stream().anyMatch(isOf(Parameter::isSelection).or(isOf(Parameter::isLocation)));
    }

    /** Whether an earlier load had this zone, and is otherwise of the same job, which names none. */
    boolean lacksOnlyZone(JournalEntry earlier, String zone) {
        return !fingerprint().containsKey(ZONE)
                && digest(zone).equals(earlier.fingerprint().get(ZONE))
                && decisiveChanges(earlier).equals(List.of(ZONE));
    }

    /** Tells the paths that are within some of the reader's and the writer's parameters. */
    private Predicate<String> isOf(Predicate<Parameter<?>> chosen) {
        Set<String> paths = Stream.concat(paths("reader", job.reader(), chosen), paths("writer", job.writer(), chosen))
                .collect(toSet());
        return path -> paths.contains(path.replaceFirst("^(\\w+\\.parameter\\.[^.\\[]+).*", "$1"));
    }

    private static Stream<String> paths(String side, BoundPlugin<?> plugin, Predicate<Parameter<?>> chosen) {
        return plugin.parameters().stream().filter(chosen).map(parameter -> side + ".parameter." + parameter.name());
    }

    private static void describe(String path, BoundPlugin<?> plugin, BiConsumer<String, Object> values) {
        values.accept(path + ".name", plugin.name());
        walk(path + ".parameter", plugin.config().values(), plugin.parameters(), true, values);
    }

    private static Map<String, Object> location(BoundPlugin<?> plugin) {
        Map<String, Object> values = new TreeMap<>();
        walk("", plugin.config().values(), plugin.parameters(), false, values::put);
        if (values.isEmpty()) {
            walk("", plugin.config().values(), plugin.parameters(), true, values::put);
        }
        values.put("name", plugin.name());
        return values;
    }

    /**
     * Visits the values that are not secret.
     *
     * @param all if false, only those within a location
     */
    private static void walk(
            String path,
            @Nullable Object value,
            List<Parameter<?>> declared,
            boolean all,
            BiConsumer<String, Object> visitor) {
        if (value instanceof Map<?, ?> members) {
            members.forEach((key, member) -> {
                Optional<Parameter<?>> parameter = declared.stream()
                        .filter(each ->
                                each.name().equals(key) || each.aliases().contains(key))
                        .findFirst();
                if (parameter.filter(Parameter::isSecret).isEmpty()) {
                    List<Parameter<?>> inner =
                            parameter.map(each -> each.type().members()).orElse(List.of());
                    boolean whole =
                            all || parameter.filter(Parameter::isLocation).isPresent();
                    walk(path + "." + key, member, inner, whole, visitor);
                }
            });
        } else if (value instanceof List<?> elements) {
            for (int i = 0; i < elements.size(); i++) {
                walk(path + "[" + i + "]", elements.get(i), declared, all, visitor);
            }
        } else if (value != null && all) {
            // Only this value's own secrets: another, such as a weak password, may be a word in it by chance.
            Secrets secrets = new Secrets();
            secrets.addFrom(Map.of(path, value));
            visitor.accept(path, secrets.mask(value.toString()));
        }
    }

    private static String digest(String text) {
        return Digests.sha256(text).substring(0, DIGEST_DIGITS);
    }
}
