package io.dataxosgi.plugin.elasticsearch;

import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Reads the documents of an index, in one slice of a scroll for each channel. */
@Component(service = Reader.class)
@DataxPlugin("elasticsearchreader")
public final class ElasticsearchReader implements Reader {
    static final Parameter<Integer> BATCH_SIZE = Parameter.integer(
                    "batchSize", "The documents per round trip.", 1, 10_000)
            .orElse(1000);
    static final Parameter<String> SCROLL = Parameter.text(
                    "scroll", "How long the server keeps the snapshot between two round trips, such as 10m.")
            .orElse("10m");
    private static final Parameter<Object> QUERY = Parameter.json(
                    "query", "Which documents to read: what a search has under \"query\".")
            .selection();

    static final String SLICE = "slice";
    static final String SLICES = "slices";

    /** In a split, if the server leaves vectors out of the source unless it is asked for them. */
    static final String VECTORS = "vectors";

    static final Map<String, Boolean> WITH_VECTORS = Map.of("exclude_vectors", false);

    /** The server's default limit. */
    private static final int MOST_SLICES = 1024;

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads an index of Elasticsearch or OpenSearch.")
                .with(ClusterClient.PARAMETERS)
                .with(List.of(SourceField.COLUMN, QUERY, BATCH_SIZE, SCROLL));
    }

    @Override
    public void validate(Config config, Validation validation) {
        ClusterClient.validate(config, validation);
        if (SourceField.all(config).stream().anyMatch(field -> field.name().equals("*"))) {
            validation.error(
                    config.place(SourceField.COLUMN), "list each field, or give _source for the whole document");
        }
        if (!config.get(SCROLL).matches("\\d{1,6}[smhd]")) {
            validation.error(config.place(SCROLL), "give a span such as 30s, 10m or 1h");
        }
        if (config.has(QUERY) && !(config.get(QUERY) instanceof Map)) {
            validation.error(config.place(QUERY), "give an object, such as {\"range\": {\"age\": {\"gt\": 30}}}");
        }
    }

    @Override
    public Job job(Config config, JobContext context) {
        String index = config.get(ClusterClient.INDEX);
        State shared;
        try (ClusterClient cluster = new ClusterClient(config, 0, context)) {
            Map<String, Object> search = search(config, Map.of("size", 0, "terminate_after", 1));
            // A pattern that matches no index would otherwise pass for an empty one.
            String path = cluster.index() + "/_search?allow_no_indices=false";
            cluster.call("cannot read " + index, "POST", path, search);
            new Mappings(config, cluster).load();
            // Servers before 9.2 refuse the option. Not every user may ask for the version, and the hosted one names an
            // old one.
            search.put("_source", WITH_VECTORS);
            shared = cluster.callUnless(400, "cannot read " + index, "POST", path, search)
                            .isPresent()
                    ? State.EMPTY.with(VECTORS, true)
                    : State.EMPTY;
        }
        return new Job() {
            @Override
            public List<Schema> schemas() {
                List<Schema.Column> columns = SourceField.all(config).stream()
                        .map(field -> new Schema.Column(field.name(), field.kind()))
                        .toList();
                return List.of(new Schema(index, columns, List.of()));
            }

            @Override
            public List<Split> split(int advice) {
                int slices = Math.min(advice, MOST_SLICES);
                return IntStream.range(0, slices)
                        .mapToObj(i -> Split.of(shared.with(SLICE, i).with(SLICES, slices))
                                .inTable(index))
                        .toList();
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return new ScrollTask(config, split, context);
    }

    @Override
    public Replay replay(Config config, TaskContext context) {
        List<SourceField> fields =
                SourceField.all(config).stream().map(SourceField::forReplay).toList();
        return (names, values, out) -> {
            for (int i = 0; i < values.size(); i++) {
                String value = values.get(i);
                if (value == null || i >= fields.size()) {
                    out.add(value);
                } else {
                    fields.get(i).add(new JsonPrimitive(value), out);
                }
            }
        };
    }

    static Map<String, Object> search(Config config, Map<String, Object> options) {
        Map<String, Object> search = new LinkedHashMap<>(options);
        config.find(QUERY).ifPresent(query -> search.put("query", query));
        return search;
    }
}
