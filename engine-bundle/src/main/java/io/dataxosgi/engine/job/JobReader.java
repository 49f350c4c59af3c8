package io.dataxosgi.engine.job;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.engine.jobfile.DeclarationCheck;
import io.dataxosgi.engine.jobfile.EncryptedValues;
import io.dataxosgi.engine.jobfile.Findings;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.journal.Origin;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.ColumnSettings;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.engine.settings.RoundingSetting;
import io.dataxosgi.engine.settings.Safety;
import io.dataxosgi.engine.settings.Speed;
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

/** Makes a {@link Job} of a job file: loads it, lets its handlers see it, and finds all of its mistakes in one pass. */
final class JobReader {
    private final Run run;
    private final Path pluginState;
    private final Leases leases;
    private final RunLog log;
    private final Findings findings = new Findings();
    private final DeclarationCheck check;
    private final JobFile file;
    private final ObjectConfig root;
    private final Set<Path> paths = ConcurrentHashMap.newKeySet();

    JobReader(Run run, Folders folders, Leases leases, RunLog log) {
        this.pluginState = folders.pluginState();
        this.run = run;
        this.leases = leases;
        this.log = log;
        this.check = new DeclarationCheck(findings, log.secrets()::add);
        log.secrets().addFrom(run.request().variables());
        JobFile.Rules rules = new JobFile.Rules(
                folders.siteSettings(),
                run.purpose() == Purpose.OFFLINE_CHECK && !run.needsVariables(),
                CoreSettings::urlTimeout,
                draft -> ColumnSettings.in(draft, new Findings()));
        // A job that waits in the queue past midnight must still load the day that it was submitted for.
        this.file = JobFile.load(run.request(), run.trail().submitted(), rules, findings);
        this.root = file.config();
        decrypt(folders);
        log.secrets().addFrom(file.values());
        if (Files.isDirectory(folders.home().resolve("hook"))) {
            log.warn("DataX's hooks in " + folders.home().resolve("hook")
                    + " do not run; rebuild them as bundles for deploy/, and remove that folder");
        }
    }

    private void decrypt(Folders folders) {
        findings.attempt(() -> setting().find(JobKeys.KEY_VERSION).orElse("").strip())
                .filter(version -> !version.isEmpty())
                .ifPresent(version -> EncryptedValues.decrypt(
                        root,
                        version,
                        setting().place(JobKeys.KEY_VERSION),
                        folders.keyFiles(),
                        findings,
                        log.secrets()::add));
    }

    /** The whole file, unmodifiable. */
    Map<String, Object> values() {
        return root.values();
    }

    Origin origin() {
        return Identity.origin(run.request(), file.text(), log.secrets());
    }

    JobFile file() {
        return file;
    }

    /** The paths that the plugins have resolved so far. */
    Set<Path> paths() {
        return paths;
    }

    /** The job's {@code job.setting.name}, even if the file has mistakes. */
    Optional<String> name() {
        return values().get("job") instanceof Map<?, ?> job
                        && job.get("setting") instanceof Map<?, ?> setting
                        && setting.get("name") instanceof String name
                        && !name.isBlank()
                ? Optional.of(log.secrets().mask(name))
                : Optional.empty();
    }

    /** A mistake that keeps the handler from being found is left for {@link #validate} to list with the others. */
    void preHandle() {
        findings.attempt(() -> isDryRun() || !findings.errors().isEmpty()
                        ? Optional.<Bound<?>>empty()
                        : handler(JobKeys.PRE_HANDLER))
                .flatMap(handler -> handler)
                .ifPresent(handler -> {
                    Context context = new PluginContext(environment(), run.cancellation());
                    handler.run("preHandle", () -> handler.plugin().preHandle(file.values(), context));
                    log.secrets().addFrom(file.values());
                });
    }

    void postHandle() {
        handler(JobKeys.POST_HANDLER).ifPresent(handler -> {
            Context context = new PluginContext(environment(), run.cancellation());
            handler.run("postHandle", () -> handler.plugin().postHandle(values(), context));
        });
    }

    /** Throws for any mistake. With unset variables, an offline check may pass and yet have no whole job. */
    List<Supplier<Job>> check() {
        check.passes(root, JobKeys.ROOT);
        Environment environment = environment();
        findings.attempt(() -> handler(JobKeys.PRE_HANDLER));
        findings.attempt(() -> handler(JobKeys.POST_HANDLER));
        List<Config> contents = findings.attempt(this::contents).orElse(List.of());
        List<Supplier<Job>> jobs = IntStream.range(0, contents.size())
                .mapToObj(index -> check(index, contents.get(index), environment))
                .toList();
        reportFindings();
        return jobs;
    }

    private Supplier<Job> check(int index, Config content, Environment environment) {
        Optional<Bound<Reader>> reader =
                member(content, JobKeys.READER).flatMap(entry -> bind(Reader.class, entry, environment));
        List<Bound<Transformer>> transformers = member(content, JobKeys.TRANSFORMER).orElse(List.of()).stream()
                .flatMap(entry -> bind(Transformer.class, entry, environment).stream())
                .toList();
        Optional<Bound<Writer>> writer =
                member(content, JobKeys.WRITER).flatMap(entry -> bind(Writer.class, entry, environment));
        writer.ifPresent(target -> checkGuarantee(target, environment.guarantee()));
        return () -> job(index, environment, reader.orElseThrow(), transformers, writer.orElseThrow());
    }

    /** One job for each entry of the content that is to run. */
    List<Job> validate() {
        return check().stream().map(Supplier::get).toList();
    }

    private Job job(
            int index,
            Environment environment,
            Bound<Reader> reader,
            List<Bound<Transformer>> transformers,
            Bound<Writer> writer) {

        Speed speed = Speed.in(setting());
        CoreSettings core = CoreSettings.in(root);
        int channels =
                speed.channelCount(core.channelSpeed(), Runtime.getRuntime().availableProcessors());
        return new Job(
                index,
                environment,
                reader,
                transformers,
                writer,
                speed,
                channels,
                ErrorLimit.in(setting()),
                Safety.in(setting()),
                core,
                values().get("common"),
                isDryRun());
    }

    private void checkGuarantee(Bound<Writer> writer, Guarantee wanted) {
        Set<Guarantee> given = writer.call("spec", writer.plugin()::spec).guarantees();
        if (!given.contains(wanted)) {
            findings.error(
                    setting().place(Safety.GUARANTEE) + ": " + writer.name() + " cannot give \"" + Safety.word(wanted)
                            + "\"; choose " + given.stream().map(Safety::word).collect(joining(" or ")));
        }
    }

    private void reportFindings() {
        check.reportStrayKeys();
        if (findings.attempt(() -> setting().get(JobKeys.STRICT)).orElse(false)) {
            findings.beStrict();
        }
        findings.warnings().forEach(log::warn);
        if (!findings.errors().isEmpty() && !(run.purpose() == Purpose.CHECK && findings.leaveAJob())) {
            throw new InvalidJobException(findings.errors());
        }
    }

    /** What a check has gone past, to see what else would stop the job. */
    List<String> refusals() {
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

    private <T extends Plugin> Optional<Bound<T>> bind(Class<T> type, Config entry, Environment environment) {
        return findings.attempt(() -> {
            String name = entry.get(JobKeys.NAME);
            T plugin = leases.plugin(type, name, pin(entry), entry.place(JobKeys.NAME));
            ObjectConfig config = ((ObjectConfig) entry).section(JobKeys.PARAMETER);
            Bound<T> alone = new Bound<>(name, plugin, config);
            Optional<Bound<T>> whole =
                    findings.attempt(() -> alone.withUsedPlugins(new PluginContext(environment, run.cancellation())));
            Bound<T> bound = whole.orElse(alone);
            if (check.passes(config, bound.parameters()) && whole.isPresent()) {
                bound.run("validate", () -> plugin.validate(config, new Collecting(environment)));
            }
            return bound;
        });
    }

    private static Optional<VersionRange> pin(Config entry) {
        try {
            return entry.find(JobKeys.VERSION).map(VersionRange::new);
        } catch (IllegalArgumentException e) {
            throw entry.error(
                    JobKeys.VERSION, "not a range; write [1.2,2) for 1.2 up to 2, or 1.2 for 1.2 and later", e);
        }
    }

    private Optional<Bound<?>> handler(Parameter<Config> key) {
        Config handler = root.section(JobKeys.JOB).section(key);
        String type = handler.find(JobKeys.PLUGIN_TYPE).orElse("");
        if (type.isEmpty()) {
            return Optional.empty();
        }
        String name = handler.get(JobKeys.PLUGIN_NAME);
        Class<? extends Plugin> kind = type.equals("reader") ? Reader.class : Writer.class;
        return Optional.of(new Bound<>(name, leases.plugin(kind, name, handler.place(JobKeys.PLUGIN_NAME)), handler));
    }

    private Environment environment() {
        Conversions conversions = ColumnSettings.in(root, findings);
        Guarantee guarantee =
                findings.attempt(() -> Safety.guaranteeIn(setting())).orElse(Guarantee.NONE);
        return new Environment(
                run.id(),
                guarantee,
                run.request().workingDirectory(),
                pluginState,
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
        return root.section(JobKeys.JOB).section(JobKeys.SETTING);
    }

    private boolean isDryRun() {
        return run.purpose() != Purpose.RUN || setting().get(JobKeys.DRY_RUN);
    }

    private final class Collecting extends PluginContext implements Validation {
        private final Converter converter;

        Collecting(Environment environment) {
            super(environment, run.cancellation());
            // Whether a constant may be cut depends on its column, which only the rows tell.
            RoundingPolicy policy = environment.rounding();
            converter = policy.all()
                            || !policy.indexes().isEmpty()
                            || !policy.names().isEmpty()
                    ? new Converter(environment.conversions(), (column, row, change) -> {})
                    : new Converter(environment.conversions(), (column, row, change) -> {
                        throw new DataException("value would be rounded or cut", change);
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
