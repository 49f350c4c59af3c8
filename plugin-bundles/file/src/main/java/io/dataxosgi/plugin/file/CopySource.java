package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.CopyKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.partition.PartitionColumn;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The parameters with which {@code copy} reads a file, a folder or a pattern. */
record CopySource(AnyFileReader reader, Endpoint endpoint, Context context) {
    private static final String COLUMN = ColumnKeys.COLUMN.name();

    Map<String, Object> parameters() throws Exception {
        CopyAddress address = new CopyAddress(endpoint, context);
        Map<String, Object> parameters =
                new LinkedHashMap<>(Map.of(AnyFileReader.PATH.name(), List.of(endpoint.location())));
        parameters.putAll(address.storeKeys());
        endpoint.option("where").ifPresent(where -> parameters.put(PartitionKeys.WHERE.name(), where));
        Config config = endpoint.config(parameters);
        try (FileStore.Client store = reader.client(config, context)) {
            List<InputFile> files = readable(reader.find(store, config.with(Map.of("allowNoMatch", true)), context));
            String format = endpoint.option("from-format")
                    .or(() -> endpoint.option("format"))
                    .orElseGet(() -> formatOf(files));
            parameters.put(FileUri.FILE_FORMAT.name(), CopyAddress.formatName(format));
            FileFormat service = address.format(format, "--from-format");
            parameters.putAll(service.copyFrom(endpoint, files, context));
            if (!parameters.containsKey(COLUMN) && files.size() > 1) {
                refuseUnknownColumns(service, files, endpoint.config(parameters));
            }
            choose(endpoint.names("columns"), files, parameters);
        } catch (IOException e) {
            throw reader.unreadable(config, e);
        }
        return parameters;
    }

    private List<InputFile> readable(List<InputFile> files) {
        if (files.isEmpty()) {
            throw new JobException(
                    endpoint.location() + " is empty, or matches no file with rows, so copy cannot tell its columns");
        }
        for (InputFile file : files) {
            if (file.isPipe()) {
                throw new JobException(
                        file.label()
                                + " is a pipe, and copy reads its source twice; give it as standard input, with - in place of its name");
            }
        }
        return files;
    }

    private String formatOf(List<InputFile> files) {
        Set<String> formats = new TreeSet<>();
        files.forEach(file -> formats.add(
                CopyAddress.formatName(CopyKeys.extension(file.label())).replaceFirst("^xls$", "xlsx")));
        if (formats.size() > 1) {
            throw new JobException(endpoint.location() + " has files of several kinds, " + formats
                    + "; choose some by a pattern such as '*.csv', or give --from-format");
        }
        String named = formats.contains("")
                ? CopyKeys.extension(endpoint.location().replaceFirst("/+$", ""))
                : formats.iterator().next();
        return named.isEmpty() ? "csv" : named;
    }

    /** Some files may lack a column, which is then null. One that all lack is misspelt. */
    private void refuseUnknownColumns(FileFormat format, List<InputFile> files, Config config) throws IOException {
        Set<String> known = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> unknown = new ArrayList<>(endpoint.names("columns"));
        for (int index = 0; index < files.size() && !unknown.isEmpty(); index++) {
            FileFormat.Input input = format.input(config, context);
            input.probe(files.get(index));
            input.schemas().forEach(schema -> schema.columns().forEach(column -> known.add(column.name())));
            known.addAll(reader.partitionOf(files.get(index).label(), config).keySet());
            unknown.removeIf(known::contains);
        }
        if (!unknown.isEmpty()) {
            throw unknown("--columns", unknown.get(0), known);
        }
    }

    private static JobException unknown(String option, String name, Collection<String> known) {
        return new JobException(
                option + " names " + Settings.show(name) + ", but the columns are " + String.join(", ", known));
    }

    /** Lists the chosen columns, and the partitions after all others where the format has listed those. */
    private void choose(List<String> chosen, List<InputFile> files, Map<String, Object> parameters) {
        Config config = endpoint.config(parameters);
        List<Object> entries = new ArrayList<>(Names.entries(config, COLUMN));
        boolean listed = !entries.isEmpty();
        List<Map<String, @Nullable String>> folders = files.stream()
                .map(file -> reader.partitionOf(file.label(), config))
                .toList();
        for (PartitionColumn partition : listed ? PartitionColumn.inferred(folders) : List.<PartitionColumn>of()) {
            if (Names.indexOf(partition.name(), entries.stream().map(Names::of).toList()) < 0) {
                entries.add(Map.of("name", partition.name()));
            }
        }
        List<String> names = entries.stream().map(Names::of).toList();
        List<Object> kept = new ArrayList<>(chosen.isEmpty() ? entries : List.of());
        for (String name : chosen) {
            int index = Names.indexOf(name, names);
            if (listed && index < 0) {
                throw unknown("--columns", name, names);
            }
            kept.add(listed ? entries.get(index) : Map.of("name", name));
        }
        for (String name :
                listed ? Condition.in(config).map(Condition::columns).orElse(List.of()) : List.<String>of()) {
            if (Names.indexOf(name, names) < 0) {
                throw unknown("--where", name, names);
            }
        }
        if (!kept.isEmpty()) {
            parameters.put(COLUMN, kept);
        }
        if (!chosen.isEmpty() && !listed && files.size() > 1) {
            parameters.put(ColumnKeys.BY_NAME.name(), true);
        }
        entries.removeAll(kept);
        if (!entries.isEmpty() && parameters.containsKey(PartitionKeys.WHERE.name())) {
            parameters.put(PartitionKeys.WHERE_COLUMN.name(), entries);
        }
    }
}
