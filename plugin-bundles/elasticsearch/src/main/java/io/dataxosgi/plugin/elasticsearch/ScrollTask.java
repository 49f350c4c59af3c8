package io.dataxosgi.plugin.elasticsearch;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;

/** Reads one slice. A page that was lost cannot be asked for again, so any doubt fails the task. */
final class ScrollTask implements Reader.Task {
    private final Config config;
    private final State split;
    private final Context context;
    private final ClusterClient cluster;
    private final Mappings mappings;
    private final String what;
    private String id = "";

    ScrollTask(Config config, State split, TaskContext context) {
        this.config = config;
        this.split = split;
        this.context = context;

        what = "cannot read " + config.get(ClusterClient.INDEX);
        cluster = new ClusterClient(config, context.taskId(), context);
        mappings = new Mappings(config, cluster);
    }

    @Override
    public void read(RowSender out) {
        out.source(config.get(ClusterClient.INDEX));
        JsonObject hits = page(cluster.index() + "/_search?scroll=" + config.get(ElasticsearchReader.SCROLL), search());
        // Before version 7, the total is a bare number.
        long total =
                (hits.get("total") instanceof JsonObject count ? count.get("value") : hits.get("total")).getAsLong();
        long read = 0;
        while (true) {
            JsonArray page = hits.getAsJsonArray("hits");
            page.forEach(hit -> send(hit.getAsJsonObject(), out));
            read += page.size();
            if (read >= total) {
                return;
            }
            if (page.isEmpty()) {
                throw incomplete("the scroll ended after " + read + " of " + total + " documents");
            }
            out.progress((double) read / total);
            hits = page("/_search/scroll", Map.of("scroll", config.get(ElasticsearchReader.SCROLL), "scroll_id", id));
        }
    }

    /** The server would keep the snapshot until its time is up, as it does after a cancellation. */
    @Override
    public void close() {
        try (cluster) {
            if (!id.isEmpty()) {
                cluster.ask(what, "DELETE", "/_search/scroll", Map.of("scroll_id", id));
            }
        } catch (JobException | IllegalStateException e) {
            context.logger().log(Level.DEBUG, "The scroll was not cleared", e);
        }
    }

    private Map<String, Object> search() {
        Map<String, Object> search = ElasticsearchReader.search(
                config, Map.of("size", config.get(ElasticsearchReader.BATCH_SIZE), "sort", "_doc"));
        // The source is fetched whole, since a filter would respell its numbers.
        if (SourceField.all(config).stream().noneMatch(SourceField::needsSource)) {
            search.put("_source", false);
        } else if (split.has(ElasticsearchReader.VECTORS)) {
            search.put("_source", ElasticsearchReader.WITH_VECTORS);
        }
        long slices = split.number(ElasticsearchReader.SLICES);
        if (slices > 1) {
            search.put("slice", Map.of("id", split.number(ElasticsearchReader.SLICE), "max", slices));
        }
        return search;
    }

    private JsonObject page(String path, Map<String, Object> request) {
        ClusterClient.Answer answer = cluster.ask(what, "POST", path, request);
        if (answer.status() == 404 && !id.isEmpty()) {
            throw incomplete(
                    "the server has dropped the snapshot, as it does when a page takes longer to write than scroll allows");
        }
        JsonObject page = cluster.accepted(what, answer);
        if (page.has("_scroll_id")) {
            id = page.get("_scroll_id").getAsString();
        }
        JsonObject shards = page.getAsJsonObject("_shards");
        if (page.get("timed_out").getAsBoolean()
                || shards.get("failed").getAsInt() > 0
                || shards.get("successful").getAsInt() < shards.get("total").getAsInt()) {
            throw incomplete("not every shard has answered: " + Http.brief(shards.toString()));
        }
        return page.getAsJsonObject("hits");
    }

    private void send(JsonObject hit, RowSender out) {
        List<SourceField> fields = mappings.of(hit.get("_index").getAsString());
        for (int i = 0; i < fields.size(); i++) {
            try {
                fields.get(i).add(fields.get(i).in(hit), out);
            } catch (DataException e) {
                out.reject(
                        e.inColumn(i),
                        fields.stream()
                                .map(field -> field.original(field.in(hit)))
                                .toList());
                return;
            }
        }
        out.send();
    }

    private TransientException incomplete(String cause) {
        return new TransientException(
                config.place(ClusterClient.INDEX) + ": " + what + ": " + cause
                        + "; check the cluster's health, or raise scroll",
                null);
    }
}
