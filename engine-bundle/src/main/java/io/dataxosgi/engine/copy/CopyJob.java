package io.dataxosgi.engine.copy;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.engine.jobfile.Findings;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.ColumnSettings;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.engine.value.RoundingPolicy;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Schema;
import java.net.URL;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the job for {@code copy}. The plugins that serve its two addresses give their own parameters. */
public final class CopyJob {
    private static final Pattern URL = Pattern.compile("(?s)([a-zA-Z][\\w+.-]+:(?:\\w+:)?).*");
    private static final String FOLDER = "/";
    private static final String ANY_FILES = "*";

    /** Marks a variable in a printed job, since no text of a command can hold it. */
    private static final String VARIABLE = "\0";

    /** The options that a plugin must not pass over, each with the side that it is for. */
    private static final Map<String, String> DECIDING = new TreeMap<>(Map.of(
            "columns",
            "reader",
            "where",
            "reader",
            "from-format",
            "reader",
            "to-format",
            "writer",
            "partition-by",
            "writer",
            "max-file-size",
            "writer",
            "replace-partitions",
            "writer",
            "format",
            "",
            "sheet",
            ""));

    private static final String MIGRATE = "migrate";
    private static final String MIRROR = "mirror";
    private static final List<String> OF_DATABASES = List.of("include", "exclude", "rename", "rename-schema", "type");

    /** Whether the job is for whole databases. */
    private boolean whole;

    private final CopyRequest request;
    private final Folders folders;
    private final List<PluginInfo> plugins;
    private final Leases leases;
    private final ZoneId zone;
    private final boolean siteLimitsErrors;

    private final RunLog log = new RunLog("copy", new JobListener() {});

    public CopyJob(CopyRequest request, List<PluginInfo> plugins, Leases leases, Folders folders) {
        Findings unheard = new Findings();
        ObjectConfig site = JobFile.site(folders.siteSettings(), unheard).config();
        this.zone = ColumnSettings.in(site, unheard).namedZone().orElseGet(ZoneId::systemDefault);
        this.siteLimitsErrors = JobKeys.settingIn(site).values().containsKey("errorLimit");
        this.request = request;
        this.folders = folders;
        this.plugins = plugins;
        this.leases = leases;
        log.secrets().addFrom(List.of(request.from(), request.to(), request.options()));
    }

    public String text() {
        try {

            // A header or a name that looks like a variable is only text.
            return JobFile.format(job()).replace("${", "\\u0024{").replace(": \"\\u0000{", ": \"${");
        } catch (JobException e) {
            throw new JobException(log.secrets().mask(String.valueOf(e.getMessage())), e);
        }
    }

    private Map<String, Object> job() {
        PluginInfo reader = serving("reader", request.from());
        PluginInfo writer = serving("writer", request.to());
        Map<String, String> given = request.options();
        boolean readsFiles = takesFiles(reader, request.from());
        boolean databases = !readsFiles && !takesFiles(writer, request.to());
        if (given.containsKey(MIRROR) && readsFiles) {
            throw new JobException("mirror reads a database, such as postgres://user@host/db or mysql://user@host/db");
        }
        if (given.containsKey(MIGRATE) && !databases) {
            throw new JobException(
                    "migrate takes two databases, such as postgres://user@host/db, mysql://user@host/db or sqlite:t.db; for files, use copy");
        }
        whole = given.containsKey(MIGRATE)
                || given.containsKey(MIRROR)
                || (given.containsKey("verify")
                        && databases
                        && !given.containsKey("table")
                        && !given.containsKey("query"));
        boolean readsTable = !readsFiles && !given.containsKey("query");
        Map<String, String> forReader = optionsFor("reader");
        Map<String, String> forWriter = optionsFor("writer");
        (readsTable ? forWriter : forReader).remove("table");
        Optional.ofNullable(given.get("to-table")).ifPresent(table -> forWriter.put("table", table));

        CopyEndpoint target =
                endpoint("writer", forWriter, new CopyEndpoint.Peer(sourceName(readsFiles), false, List::of));
        Map<String, Object> written = parameters(Writer.class, writer, target);
        // --format is the source's only where the target has no use for it.
        boolean formatIsTaken = target.wasAskedFor("format") || written.containsValue(given.get("format"));
        if (formatIsTaken) {
            forReader.remove("format");
        }
        List<Schema.Column> targetColumns = new ArrayList<>();
        Supplier<List<Schema.Column>> lookUp = () -> {
            if (targetColumns.isEmpty()) {
                targetColumns.addAll(
                        call(Writer.class, writer, (plugin, context) -> plugin.columnsAt(target, context)));
            }
            return targetColumns;
        };
        CopyEndpoint source =
                endpoint("reader", forReader, new CopyEndpoint.Peer("", takesFiles(writer, request.to()), lookUp));
        Map<String, Object> read = parameters(Reader.class, reader, source);
        for (String option :
                Stream.concat(DECIDING.keySet().stream(), OF_DATABASES.stream()).toList()) {
            if (given.containsKey(option)
                    && !source.wasAskedFor(option)
                    && !target.wasAskedFor(option)
                    && !(option.equals("format") && formatIsTaken)) {
                throw new JobException("--" + option + " does not apply to this source and target; leave it out"
                        + (option.equals("format") ? ", or give --to-format" : ""));
            }
        }
        Map<String, Object> content =
                new TreeMap<>(Map.of("reader", entry(reader, read), "writer", entry(writer, written)));
        // The names of months that copy recognizes are English ones, while a job's default is Chinese, as in DataX.
        Object common = Map.of("column", new TreeMap<>(Map.of("timeZone", zone.getId(), "locale", "en")));
        Object job = new TreeMap<>(Map.of(
                "content",
                List.of(content),
                "setting",
                setting(writer, source.needsOneChannel() || target.needsOneChannel())));
        return new TreeMap<>(Map.of("common", common, "job", job));
    }

    private Map<String, String> optionsFor(String kind) {
        Map<String, String> options = new HashMap<>(request.options());
        options.keySet().removeIf(option -> !kind.startsWith(DECIDING.getOrDefault(option, "")));
        if (whole) {
            options.put(MIGRATE, "yes");
        }
        return options;
    }

    private CopyEndpoint endpoint(String kind, Map<String, String> options, CopyEndpoint.Peer peer) {
        return new CopyEndpoint(
                request, kind, new CopyLogin(request, kind.equals("writer"), log.secrets()), options, peer);
    }

    private Map<String, Object> setting(PluginInfo writer, boolean oneChannel) {

        Map<String, Object> setting = new LinkedHashMap<>();
        Optional.ofNullable(request.options().get("name")).ifPresent(name -> setting.put("name", name));
        if (!siteLimitsErrors) {
            setting.put("errorLimit", Map.of("record", 0));
        }
        if (oneChannel || request.options().containsKey("channels")) {
            setting.put(
                    "speed",
                    Map.of(
                            "channel",
                            oneChannel ? 1 : Integer.parseInt(request.options().get("channels"))));
        }
        if (request.options().containsKey("allow-rounding")) {
            setting.put("allowRounding", true);
        }
        boolean atomic = request.existing() == Endpoint.Existing.REPLACE
                || request.options().containsKey("atomic");
        if (whole) {
            setting.put("guarantee", "resumable");
        } else if (atomic && writer.spec().guarantees().contains(Guarantee.ATOMIC)) {
            setting.put("guarantee", "atomic");
        }
        return setting;
    }

    /** A table's name without schema and quotes, or else that of a file or folder without extensions and wildcards. */
    private String sourceName(boolean readsFiles) {
        if (!readsFiles) {
            return request.options().containsKey("query")
                    ? ""
                    : request.options().getOrDefault("table", "").replaceAll("^[^.\"`]*\\.|[\"`]", "");
        }
        String path = URL.matcher(request.from()).matches()
                ? request.from()
                : request.workingDirectory().resolve(request.from()).normalize().toString();
        String name = path.replaceFirst("(?s)[-_./]*[*?].*|/+$", "")
                .replaceFirst("(?s)(/[^/]+=[^/]*)+$", "")
                .replaceFirst("(?s).*[/@]", "");
        return name.replaceFirst("(?i)(?<=.)\\.[a-z]\\w*(\\.(gz|bz2|zip|zst))?$", "");
    }

    private <T extends Plugin> Map<String, Object> parameters(Class<T> type, PluginInfo chosen, CopyEndpoint endpoint) {
        Map<String, Object> parameters =
                endpoint.completed(call(type, chosen, (plugin, context) -> plugin.parametersFor(endpoint, context)));
        if (request.options().containsKey("print-job")) {
            parameters.replaceAll((key, value) -> endpoint.login()
                    .referenceTo(value)
                    .<Object>map(name -> VARIABLE + "{" + name + "}")
                    .orElse(value));
        }
        return parameters;
    }

    private static Map<String, Object> entry(PluginInfo chosen, Map<String, Object> parameters) {
        return new TreeMap<>(Map.of("name", chosen.name(), "parameter", parameters));
    }

    private interface Call<T, R> {
        R on(T plugin, Context context) throws Exception;
    }

    private <T extends Plugin, R> R call(Class<T> type, PluginInfo chosen, Call<T, R> call) {
        T plugin = leases.plugin(type, chosen.name(), "copy");
        Environment environment = new Environment(
                "copy",
                Guarantee.NONE,
                request.workingDirectory(),
                folders.pluginState(),
                path -> {},
                log,
                Conversions.DEFAULT.in(zone),
                RoundingPolicy.NONE,
                leases);
        Context context = new PluginContext(environment, new Cancellation());
        return BoundPlugin.callInto(plugin, chosen.name(), "copy", () -> call.on(plugin, context));
    }

    private PluginInfo serving(String kind, String address) {
        List<PluginInfo> candidates = plugins.stream()
                .filter(plugin -> plugin.kind().equals(kind) && plugin.state().equals("active"))
                .toList();
        return candidates.stream()
                .filter(plugin -> match(plugin, address) > 0)
                .max(Comparator.comparingInt(plugin -> match(plugin, address)))
                .orElseThrow(() -> {
                    Matcher url = URL.matcher(address);
                    return new JobException(
                            "no " + kind + " serves " + (url.matches() ? url.group(1) : address) + "; those here take "
                                    + candidates.stream()
                                            .flatMap(plugin -> plugin.spec().addresses().stream())
                                            .map(served -> served.equals(FOLDER)
                                                    ? "folders"
                                                    : served.equals(ANY_FILES) ? "files" : served)
                                            .collect(joining(" ")));
                });
    }

    private int match(PluginInfo plugin, String address) {
        return plugin.spec().addresses().stream()
                .filter(served -> serves(served, address))
                .mapToInt(served -> served.equals(ANY_FILES) ? 1 : 1 + served.length())
                .max()
                .orElse(0);
    }

    private boolean takesFiles(PluginInfo plugin, String address) {
        return !URL.matcher(address).matches() || match(plugin, address) == 1;
    }

    private boolean serves(String served, String address) {
        if (served.equals(ANY_FILES)) {
            return !URL.matcher(address).matches() || address.matches("(?s)[^:]+://.*");
        }
        if (URL.matcher(address).matches()) {
            return served.contains(":") && address.startsWith(served);
        }
        boolean folder = address.endsWith(FOLDER)
                || Files.isDirectory(request.workingDirectory().resolve(address));

        return folder
                ? served.equals(FOLDER)
                : served.startsWith(".") && address.toLowerCase(Locale.ROOT).endsWith(served);
    }
}
