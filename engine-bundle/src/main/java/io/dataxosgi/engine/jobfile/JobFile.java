package io.dataxosgi.engine.jobfile;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.spi.JobException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** A parsed job, with the site's {@code core.json} under it. */
public final class JobFile {
    private final JsonObject root;
    private String text = "";

    /**
     * How to load a job.
     *
     * @param siteFile need not exist
     * @param offline whether variables may stay unset, as they may in an offline check
     * @param timeout finds, in the site's file, how long a URL may take
     * @param conversions finds, in a job, the zone that its date variables go by
     */
    public record Rules(
            Path siteFile,
            boolean offline,
            Function<ObjectConfig, Duration> timeout,
            Function<ObjectConfig, Conversions> conversions) {}

    private JobFile(JsonObject root) {
        this.root = root;
    }

    /**
     * Loads a job, or throws a {@link JobException} that names the place.
     *
     * @param now the moment from which its date variables count
     */
    public static JobFile load(JobRequest request, Instant now, Rules rules, Findings findings) {
        JobFile site = site(rules.siteFile(), findings);
        request.defaultZone().ifPresent(site::defaultTo);
        String text = textOf(request, () -> rules.timeout().apply(site.config()));
        Function<Conversions, VariableSources> sources =
                conversions -> new VariableSources(request, System.getenv(), now, conversions);
        Conversions conversions = Conversions.DEFAULT;
        if (text.contains("${date:")) {
            // The zone is in the text that the dates go into, so a first reading finds it.
            JobFile draft = parse(text, sources.apply(conversions.in(ZoneOffset.UTC)), rules.offline(), new Findings());
            conversions = rules.conversions().apply(draft.over(site).config());
        }
        JobFile file = parse(text, sources.apply(conversions), rules.offline(), findings);
        file.text = text;
        return file.over(site);
    }

    /** Gives it a time zone, unless it names one. */
    public void defaultTo(String zone) {
        over(naming(zone));
    }

    private static JobFile naming(String zone) {
        String text = new Gson().toJson(Map.of("common", Map.of("column", Map.of("timeZone", zone))));
        return new JobFile(new JsonParser("the default zone", text, false, warning -> {}).parse());
    }

    /** The site's file by itself. It need not exist. */
    public static JobFile site(Path file, Findings findings) {
        String text = Files.exists(file) ? JobSource.read(file) : "{}";
        JsonObject site = new JsonParser(file.toString(), text, false, findings::warning).parse();
        if (site.get("job") instanceof JsonObject job
                && job.get("setting") instanceof JsonObject setting
                && setting.containsKey("name")) {
            findings.error(setting.lineOf("name")
                    + ": job.setting.name: jobs of one name share their journal and watermarks; move it into a job");
        }
        return new JobFile(site);
    }

    private static JobFile parse(String text, VariableSources sources, boolean offline, Findings findings) {
        String name = nameOf(sources.request());
        Variables variables = new Variables(name, sources.request().variables(), sources);
        String filled = variables.substitute(text);
        // The rest of the file is checked all the same, so that the user learns of everything at once.
        variables.mistakes().forEach(findings::error);
        boolean open = !(variables.mistakes().isEmpty() && variables.unset().isEmpty());
        JsonParser parser = new JsonParser(name, filled, offline || open, findings::warning);
        JobFile file = new JobFile(parser.parse());
        Set<String> told = new HashSet<>();
        for (Variables.Unset unset : variables.unset()) {
            if (!(unset.plain() && parser.isInScript(unset.offset())) && told.add(unset.variable())) {
                if (offline) {
                    findings.doubt(unset.message());
                } else {
                    findings.error(unset.message());
                }
            }
        }
        if (offline || !findings.errors().isEmpty()) {
            Variables.excuseUnfilled(file.config(), findings);
        }
        return file;
    }

    private JobFile over(JobFile site) {
        root.inherit(site.root, "", JobFile::isWhole);
        return this;
    }

    /** A site's limit on records would outrank a job's percentage, and a site's list would lengthen the job's. */
    private static boolean isWhole(String path) {
        return path.startsWith("job.setting.") && !path.equals("job.setting.speed");
    }

    /** The job's text, before its variables are filled in. */
    public static String textOf(JobRequest request, Path siteFile, Function<ObjectConfig, Duration> timeout) {
        return textOf(
                request, () -> timeout.apply(site(siteFile, new Findings()).config()));
    }

    private static String textOf(JobRequest request, Supplier<Duration> timeout) {
        return request.text()
                .orElseGet(() -> JobSource.read(request.location(), request.workingDirectory(), timeout.get()));
    }

    /** The text of a job file that the engine writes for the user. */
    public static String format(Map<String, Object> job) {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(job) + "\n";
    }

    /** What messages call the job. */
    public static String nameOf(JobRequest request) {
        return JobSource.nameOf(request.location());
    }

    /** As it was loaded, before its variables were filled in. */
    public String text() {
        return text;
    }

    /** The whole file, to be edited. */
    public Map<String, Object> values() {
        return root;
    }

    /** A view of the whole file, which follows edits. */
    public ObjectConfig config() {
        return new ObjectConfig(root, "", root.start());
    }

    /** The file as it is now, with its variables filled in and its secrets in the clear, for another node. */
    public String encode() {
        return JsonWithLines.encode(root).toString();
    }

    public static JobFile decode(String text) {
        return new JobFile(
                (JsonObject) requireNonNull(JsonWithLines.decode(com.google.gson.JsonParser.parseString(text))));
    }
}
