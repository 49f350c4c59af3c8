package io.dataxosgi.engine.job;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.Hook;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.engine.execution.Purpose;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.execution.RunHandle;
import io.dataxosgi.engine.jobfile.DeclarationCheck;
import io.dataxosgi.engine.jobfile.EncryptedValues;
import io.dataxosgi.engine.jobfile.Findings;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.plugin.Roundings;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.ColumnSettings;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.engine.settings.JobSettings;
import io.dataxosgi.engine.settings.RoundingSetting;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.engine.value.RoundingPolicy;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeReader;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.osgi.framework.VersionRange;

/** The one way to open a job file: loads it, lets its handler edit it, and finds all of its mistakes in one pass. */
public final class JobOpener {
    private final RunContext run;
    private final RunHandle handle;
    private final Leases leases;
    private final RunLog log;
    private final Findings findings = new Findings();
    private final DeclarationCheck check;
    private final JobFile file;
    private final ObjectConfig root;
    private final Set<Path> paths = ConcurrentHashMap.newKeySet();
    private List<Job> jobs = List.of();

    /** Takes a run through the phases load, preHandle and validate. */
    public static JobOpener open(RunContext run) {
        JobOpener opener = load(run);
        opener.validate();
        Job first = opener.jobs.get(0);
        run.outcome().describe(first.settings(), first.namedZone());
        run.handle().tracker().uses(run.leases().pluginVersions());
        return opener;
    }

    /** Only looks for mistakes. With unset variables, an offline check may pass and yet have no whole job. */
    public static void checkFile(RunContext run) {
        run.phases().run("validate", load(run)::check);
    }

    private static JobOpener load(RunContext run) {
        JobOpener opener = run.phases().call("load", () -> new JobOpener(run));
        run.handle().tracker().named(opener.name());
        run.phases().run("preHandle", opener::preHandle);
        return opener;
    }

    private JobOpener(RunContext run) {
        Folders folders = run.folders();
        this.run = run;
        this.handle = run.handle();
        this.leases = run.leases();
        this.log = run.log();
        this.check = new DeclarationCheck(findings, log.secrets()::add);
        log.secrets().addFrom(run.request().variables());
        JobFile.Rules rules = new JobFile.Rules(
                folders.siteSettings(),
                handle.purpose() == Purpose.OFFLINE_CHECK,
                CoreSettings::urlTimeout,
                draft -> ColumnSettings.in(draft, new Findings()));
        // A job that waits in the queue past midnight must still load the day that it was submitted for.
        this.file = JobFile.load(run.request(), handle.tracker().submitted(), rules, findings);
        this.root = file.config();
        decrypt(folders.keyFiles());
        log.secrets().addFrom(file.values());
        if (Files.isDirectory(folders.home().resolve("hook"))) {
            log.warn("DataX's hooks in " + folders.home().resolve("hook")
                    + " do not run; rebuild them as bundles for deploy/, and remove that folder");
        }
    }

    private void decrypt(List<Path> keyFiles) {
        EncryptedValues values = new EncryptedValues(root, findings, log.secrets()::add);
        findings.attempt(() -> setting().find(JobKeys.KEY_VERSION).orElse("").strip())
                .filter(version -> !version.isEmpty())
                .ifPresent(version -> values.decrypt(version, setting().place(JobKeys.KEY_VERSION), keyFiles));
    }

    /** One for each entry of the content that is to run. */
    public List<Job> jobs() {
        return jobs;
    }

    /** Opens the jobs again in a time zone, unless the file names one. */
    public void defaultTo(String zone) {
        file.defaultTo(zone);
        validate();
    }

    /** Opens the jobs again, with the plugins that the run's leases give now. */
    public List<Job> reopen() {
        findings.clear();
        validate();
        return jobs;
    }

    /** The paths that the plugins have resolved so far. */
    public Set<Path> paths() {
        return paths;
    }

    /** The job's {@code job.setting.name}, even if the file has mistakes. */
    private Optional<String> name() {
        return root.values().get("job") instanceof Map<?, ?> job
                        && job.get("setting") instanceof Map<?, ?> setting
                        && setting.get("name") instanceof String name
                        && !name.isBlank()
                ? Optional.of(log.secrets().mask(name))
                : Optional.empty();
    }

    /** A mistake that keeps the handler from being found is left for {@link #validate} to list with the others. */
    private void preHandle() {
        findings.attempt(() -> isDryRun() || !findings.errors().isEmpty()
                        ? Optional.<BoundPlugin<?>>empty()
                        : handler(JobKeys.PRE_HANDLER))
                .flatMap(handler -> handler)
                .ifPresent(handler -> {
                    Context context = new PluginContext(environment(), handle.cancellation());
                    handler.run("preHandle", () -> handler.plugin().preHandle(file.values(), context));
                    log.secrets().addFrom(file.values());
                });
    }

    public void postHandle() {
        handler(JobKeys.POST_HANDLER).ifPresent(handler -> {
            Context context = new PluginContext(environment(), handle.cancellation());
            handler.run("postHandle", () -> handler.plugin().postHandle(root.values(), context));
        });
    }

    /** Shows the job file and its totals to every hook. */
    public void invokeHooks(Communication totals) {
        Map<String, Object> job = root.values();
        Communication success = totals.withState(RunState.SUCCEEDED, null);
        for (Hook hook : leases.all(Hook.class)) {
            BoundPlugin.callInto(hook, "the hook " + hook.getClass().getName(), "invoke", () -> {
                hook.invoke(job, success);
                return hook;
            });
        }
    }

    private void validate() {
        jobs = run.phases()
                .call("validate", () -> check().stream().map(Supplier::get).toList());
    }

    /** Throws for any mistake. */
    private List<Supplier<Job>> check() {
        check.passes(root, JobKeys.ROOT);
        Environment environment = environment();
        findings.attempt(() -> handler(JobKeys.PRE_HANDLER));
        findings.attempt(() -> handler(JobKeys.POST_HANDLER));
        List<Config> contents = findings.attempt(this::contents).orElse(List.of());
        List<Supplier<Job>> checked = IntStream.range(0, contents.size())
                .mapToObj(index -> check(index, contents.get(index), environment))
                .toList();
        reportFindings();
        return checked;
    }

    private Supplier<Job> check(int index, Config content, Environment environment) {
        Optional<BoundPlugin<Reader>> reader =
                member(content, JobKeys.READER).flatMap(entry -> bind(Reader.class, entry, environment));
        List<BoundPlugin<Transformer>> transformers = member(content, JobKeys.TRANSFORMER).orElse(List.of()).stream()
                .flatMap(entry -> bind(Transformer.class, entry, environment).stream())
                .toList();
        Optional<BoundPlugin<Writer>> writer =
                member(content, JobKeys.WRITER).flatMap(entry -> bind(Writer.class, entry, environment));
        writer.ifPresent(target -> checkGuarantee(target, environment.guarantee()));
        if (reader.flatMap(source -> findings.attempt(() -> Job.modeOf(source))).orElse(ChangeReader.Mode.LOAD)
                != ChangeReader.Mode.LOAD) {
            writer.ifPresent(target -> checkStream(content, target, environment.guarantee()));
        }
        return () -> new Job(
                file,
                index,
                environment,
                reader.orElseThrow(),
                transformers,
                writer.orElseThrow(),
                JobSettings.in(root, isDryRun()));
    }

    private void checkStream(Config content, BoundPlugin<Writer> writer, Guarantee wanted) {
        if (!(writer.plugin() instanceof ChangeWriter changes && changes.takesChanges())) {
            findings.error(content.place(JobKeys.WRITER) + ": " + writer.name()
                    + " cannot apply deletes, or commit a position with its rows, as a stream needs;"
                    + " write to PostgreSQL, MySQL, MariaDB, SQLite, Iceberg or Kafka, or to files with filewriter");
        }
        if (wanted == Guarantee.ATOMIC) {
            findings.error(setting().place(FaultSettings.GUARANTEE)
                    + ": a stream commits again and again; write \"resumable\"");
        }
        if (root.get(JobKeys.JOB).get(JobKeys.CONTENT).size() > 1) {
            findings.error(content.place()
                    + ": a stream needs a job of its own; move the other entries of content to another");
        }
    }

    private void checkGuarantee(BoundPlugin<Writer> writer, Guarantee wanted) {
        Set<Guarantee> given = writer.spec().guarantees();
        if (!given.contains(wanted)) {
            findings.error(setting().place(FaultSettings.GUARANTEE) + ": " + writer.name() + " cannot give \""
                    + FaultSettings.word(wanted) + "\"; choose "
                    + given.stream().map(FaultSettings::word).collect(joining(" or ")));
        }
    }

    private void reportFindings() {
        check.reportStrayKeys();
        if (findings.attempt(() -> setting().get(JobKeys.STRICT)).orElse(false)) {
            findings.beStrict();
        }
        findings.warnings().forEach(log::warn);
        if (!findings.errors().isEmpty() && !(handle.purpose() == Purpose.CHECK && findings.leaveAJob())) {
            throw new RefusedException(RefusedException.Reason.INVALID, findings.errors());
        }
    }

    /** What a check has gone past, to see what else would stop the job. */
    public List<String> refusals() {
        return findings.errors();
    }

    private List<Config> contents() {
        List<Config> contents = root.get(JobKeys.JOB).get(JobKeys.CONTENT);
        if (contents.size() < 2) {
            return contents;
        }
        Optional<Boolean> all = setting().find(JobKeys.RUN_ALL_CONTENT);
        if (all.isEmpty()) {
            findings.refusal(contents.get(1).place() + ": content has " + contents.size()
                    + " entries, of which DataX runs only the first; add \"runAllContent\": true to job.setting to run"
                    + " them all, or \"runAllContent\": false to run the first");
        }
        return all.orElse(true) ? contents : contents.subList(0, 1);
    }

    private <T> Optional<T> member(Config parent, Parameter<T> key) {
        return findings.attempt(() -> parent.get(key));
    }

    private <T extends Plugin> Optional<BoundPlugin<T>> bind(Class<T> type, Config entry, Environment environment) {
        return findings.attempt(() -> {
            BoundPlugin<T> bound = lease(leases, type, entry, pin(entry));
            Context context = new PluginContext(environment, handle.cancellation());
            Optional<BoundPlugin<T>> whole = findings.attempt(() -> bound.withUsedPlugins(context));
            if (check.passes((ObjectConfig) bound.config(), whole.orElse(bound).parameters()) && whole.isPresent()) {
                bound.run(
                        "validate", () -> bound.plugin().validate(bound.config(), new ValidationContext(environment)));
            }
            return whole.orElse(bound);
        });
    }

    /** Leases the plugin that a {@code reader}, {@code writer} or {@code transformer} object names. */
    public static <T extends Plugin> BoundPlugin<T> lease(
            Leases leases, Class<T> type, Config entry, Optional<VersionRange> versions) {
        String name = entry.get(JobKeys.NAME);
        T plugin = leases.plugin(type, name, versions, entry.place(JobKeys.NAME));
        return new BoundPlugin<>(name, plugin, ((ObjectConfig) entry).section(JobKeys.PARAMETER));
    }

    private static Optional<VersionRange> pin(Config entry) {
        try {
            return entry.find(JobKeys.VERSION).map(VersionRange::new);
        } catch (IllegalArgumentException e) {
            throw entry.error(
                    JobKeys.VERSION, "not a range; write [1.2,2) for 1.2 up to 2, or 1.2 for 1.2 and later", e);
        }
    }

    private Optional<BoundPlugin<?>> handler(Parameter<Config> key) {
        Config handler = root.section(JobKeys.JOB).section(key);
        String type = handler.find(JobKeys.PLUGIN_TYPE).orElse("");
        if (type.isEmpty()) {
            return Optional.empty();
        }
        String name = handler.get(JobKeys.PLUGIN_NAME);
        Class<? extends Plugin> kind = type.equals("reader") ? Reader.class : Writer.class;
        return Optional.of(
                new BoundPlugin<>(name, leases.plugin(kind, name, handler.place(JobKeys.PLUGIN_NAME)), handler));
    }

    private Environment environment() {
        Conversions conversions = ColumnSettings.in(root, findings);
        Guarantee guarantee =
                findings.attempt(() -> FaultSettings.guaranteeIn(setting())).orElse(Guarantee.NONE);
        return new Environment(
                handle.id(),
                guarantee,
                run.request().workingDirectory(),
                run.folders().pluginState(),
                paths::add,
                log,
                conversions,
                findings.attempt(this::rounding).orElse(RoundingPolicy.NONE),
                leases);
    }

    /** A site's list serves all of its jobs. */
    private RoundingPolicy rounding() {
        RoundingPolicy policy = RoundingSetting.in(setting());
        return policy.place().startsWith(JobFile.nameOf(run.request()) + ":") ? policy : policy.asShared();
    }

    private ObjectConfig setting() {
        return JobKeys.settingIn(root);
    }

    private boolean isDryRun() {
        return handle.purpose() != Purpose.RUN || setting().get(JobKeys.DRY_RUN);
    }

    private final class ValidationContext extends PluginContext implements Validation {
        private final Converter converter;

        ValidationContext(Environment environment) {
            super(environment, handle.cancellation());
            // Whether a constant may be cut depends on its column, which only the rows tell.
            RoundingPolicy policy = environment.rounding();
            boolean anyColumn = policy.all()
                    || !policy.indexes().isEmpty()
                    || !policy.names().isEmpty();
            converter = new Converter(environment.conversions(), (column, row, change) -> {
                if (!anyColumn) {
                    throw new DataException(Roundings.REASON, change);
                }
            });
        }

        @Override
        public void tryParsing(Kind kind, String text) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            converter.parse(new Cell().set(Kind.TEXT, utf8, 0, utf8.length), kind);
        }

        @Override
        public void error(String place, String message) {
            findings.error(place + ": " + message);
        }

        @Override
        public void warning(String place, String message) {
            findings.warning(place + ": " + message);
        }
    }
}
