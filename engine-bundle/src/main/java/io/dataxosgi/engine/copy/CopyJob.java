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
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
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

/** Writes the job for {@code copy}. The plugins that serve its two addresses give their own parameters. */
public final class CopyJob {
    private static final Pattern URL = Pattern.compile("(?s)([a-zA-Z][\\w+.-]+:(?:\\w+:)?).*");
    private static final String FOLDER = "/";
    private static final String ANY_EXTENSION = ".*";

    private final CopyRequest request;
    private final Folders folders;
    private final List<PluginInfo> plugins;
    private final Leases leases;
    private final ZoneId zone;
    private final boolean siteLimitsErrors;
    private boolean oneChannel;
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
        log.secrets().addFrom(List.of(request.from(), request.to()));
    }

    public String text() {
        try {

            // A header or a name that looks like a variable is only text.
            return JobFile.format(job()).replace("${", "\\u0024{");
        } catch (JobException e) {
            throw new JobException(log.secrets().mask(String.valueOf(e.getMessage())), e);
        }
    }

    private Map<String, Object> job() {
        PluginInfo reader = serving("reader", request.from());
        PluginInfo writer = serving("writer", request.to());
        Map<String, String> given = request.options();
        boolean readsTable = URL.matcher(request.from()).matches() && !given.containsKey("query");
        Map<String, String> forReader = new HashMap<>(given);
        Map<String, String> forWriter = new HashMap<>(given);
        (readsTable ? forWriter : forReader).remove("table");
        Optional.ofNullable(given.get("to-table")).ifPresent(table -> forWriter.put("table", table));

        Map<String, Object> content = new LinkedHashMap<>();
        CopyEndpoint target = new CopyEndpoint(this, request.to(), forWriter, sourceName(), List::of);
        Supplier<List<Schema.Column>> targetColumns =
                () -> call(Writer.class, writer, (plugin, context) -> plugin.columnsAt(target, context));
        CopyEndpoint source = new CopyEndpoint(this, request.from(), forReader, "", targetColumns);
        content.put("reader", entry(Reader.class, reader, source));
        content.put("writer", entry(Writer.class, writer, target));

        Map<String, Object> setting = new LinkedHashMap<>();
        if (!siteLimitsErrors) {
            setting.put("errorLimit", Map.of("record", 0));
        }
        if (oneChannel) {
            setting.put("speed", Map.of("channel", 1));
        }
        if (request.existing() == Endpoint.Existing.REPLACE
                && writer.spec().guarantees().contains(Guarantee.ATOMIC)) {
            setting.put("guarantee", "atomic");
        }
        Object common = Map.of("column", Map.of("timeZone", zone.getId()));
        Object job = new TreeMap<>(Map.of("content", List.of(content), "setting", setting));
        return new TreeMap<>(Map.of("common", common, "job", job));
    }

    /** A table's name without schema and quotes, or a file's without its extensions. */
    private String sourceName() {
        if (URL.matcher(request.from()).matches()) {
            return request.options().containsKey("query")
                    ? ""
                    : request.options().getOrDefault("table", "").replaceAll("^[^.\"`]*\\.|[\"`]", "");
        }
        Path file =
                request.workingDirectory().resolve(request.from()).normalize().getFileName();
        return String.valueOf(file).replaceFirst("(?i)(?<=.)\\.[a-z]\\w*(\\.(gz|bz2|zip))?$", "");
    }

    private <T extends Plugin> Map<String, Object> entry(Class<T> type, PluginInfo chosen, Endpoint endpoint) {
        Map<String, Object> parameters =
                call(type, chosen, (plugin, context) -> plugin.parametersFor(endpoint, context));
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
                                            .map(served -> served.equals(FOLDER) ? "folders" : served)
                                            .collect(joining(" ")));
                });
    }

    private int match(PluginInfo plugin, String address) {
        return plugin.spec().addresses().stream()
                .filter(served -> serves(served, address))
                .mapToInt(served -> served.equals(ANY_EXTENSION) ? 1 : served.length())
                .max()
                .orElse(0);
    }

    private boolean serves(String served, String address) {
        if (URL.matcher(address).matches()) {
            return served.contains(":") && address.startsWith(served);
        }
        boolean folder = address.endsWith(FOLDER)
                || Files.isDirectory(request.workingDirectory().resolve(address));
        if (served.equals(ANY_EXTENSION)) {
            return !folder && address.matches("(?s).*\\.\\w+");
        }
        return folder
                ? served.equals(FOLDER)
                : served.startsWith(".") && address.toLowerCase(Locale.ROOT).endsWith(served);
    }

    private record CopyEndpoint(
            CopyJob copy,
            String address,
            Map<String, String> options,
            String sourceName,
            Supplier<List<Schema.Column>> target)
            implements Endpoint {
        @Override
        public Existing existing() {
            return copy.request.existing();
        }

        @Override
        public void useOneChannel() {
            copy.oneChannel = true;
        }

        @Override
        public List<Schema.Column> targetColumns() {
            return target.get();
        }

        @Override
        public Optional<String> option(String name) {
            return Optional.ofNullable(options.get(name));
        }

        @Override
        public Config config(Map<String, Object> parameters) {
            return ObjectConfig.of("copy", parameters);
        }
    }
}
