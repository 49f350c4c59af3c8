package io.dataxosgi.plugin.mongodb;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.CountOptions;
import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.Document;
import org.osgi.service.component.annotations.Component;

/** Writes each row as a document. */
@Component(service = Writer.class)
@DataxPlugin("mongodbwriter")
public final class MongodbWriter implements Writer {
    static final Parameter<Integer> BATCH_SIZE = Parameter.integer(
                    "batchSize", "The most documents in one request.", 1, 100_000)
            .orElse(1000)
            .changeable();

    private static final Parameter<Boolean> IS_REPLACE = Parameter.flag(
                    "isReplace", "Whether a document takes the place of the one with the same key, if there is one.")
            .orElse(false);
    private static final Parameter<String> REPLACE_KEY = Parameter.text(
                    "replaceKey", "The field that is the key. Without a unique index on it, one channel writes.")
            .orElse("");
    private static final Parameter<Config> WRITE_MODE =
            Parameter.object("writeMode", "Without it, every row is inserted.", IS_REPLACE, REPLACE_KEY);

    private static final Parameter<Boolean> IS_UPSERT =
            Parameter.flag("isUpsert", "Refused if true.").orElse(false);
    private static final Parameter<String> UPSERT_KEY =
            Parameter.text("upsertKey", "Has no effect.").orElse("_id");
    private static final Parameter<Config> UPSERT_INFO = Parameter.object(
            "upsertInfo",
            "DataX's manual shows it, but DataX ignores it and inserts; use writeMode.",
            IS_UPSERT,
            UPSERT_KEY);
    private static final Parameter<String> ACTION = Parameter.text(
                    "type",
                    "drop deletes the collection with its indexes, and remove the documents that match. If it is empty, nothing is deleted.")
            .orElse("");
    private static final Parameter<Object> FILTER =
            Parameter.json("json", "The filter of the documents to remove; {} for all.");
    private static final Parameter<String> ITEM_NAME =
            Parameter.text("name", "The field.").required();
    private static final Parameter<Object> ITEM_VALUE =
            Parameter.json("value", "What to compare it with. A number does not equal its text.");
    private static final Parameter<String> ITEM_CONDITION =
            Parameter.text("condition", "An operator such as $gte.").orElse("$eq");
    private static final Parameter<List<Config>> ITEMS = Parameter.object(
                    "item", "Conditions that all must hold, in place of json.", ITEM_NAME, ITEM_VALUE, ITEM_CONDITION)
            .list()
            .orElse(List.of());
    private static final Parameter<Config> PRE_SQL =
            Parameter.objectOrScalar("preSql", "What to delete before the first row.", ACTION, FILTER, ITEMS);

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes to a collection of MongoDB.")
                .with(CollectionClient.PARAMETERS)
                .with(List.of(Field.COLUMN, WRITE_MODE, UPSERT_INFO, PRE_SQL, BATCH_SIZE));
    }

    @Override
    public void validate(Config config, Validation validation) {
        CollectionClient.validate(config, validation);
        Field.validate(config, validation);
        List<String> names = new ArrayList<>();
        for (Config entry : config.get(Field.COLUMN)) {
            validateField(entry, names, validation);
            names.add(entry.get(Field.NAME));
        }
        replaceKey(config)
                .filter(key -> !names.contains(key))
                .ifPresent(key -> validation.error(
                        config.get(WRITE_MODE).place(REPLACE_KEY),
                        "must be one of the fields in column: " + String.join(", ", names)));
        config.find(UPSERT_INFO)
                .filter(info -> info.get(IS_UPSERT) && !config.has(WRITE_MODE))
                .ifPresent(info -> validation.error(
                        info.place(),
                        "has no effect, so rows would be inserted again; remove it, and to upsert write \"writeMode\": {\"isReplace\": true, \"replaceKey\": \""
                                + info.get(UPSERT_KEY) + "\"}"));
        preSql(config).ifPresent(preSql -> validatePreSql(preSql, validation));
    }

    private static void validatePreSql(Config preSql, Validation validation) {
        if (preSql.get(ACTION).equalsIgnoreCase("remove")) {
            if (!hasFilter(preSql) && !preSql.has(ITEMS)) {
                validation.error(
                        preSql.place(), "say which documents to remove, in json or item; \"json\": {} removes all");
            }
            removal(preSql, validation);
        } else if (!drops(preSql)) {
            validation.error(
                    preSql.place(), "give {\"type\": \"drop\"}, or {\"type\": \"remove\"} with a filter in json");
        }
    }

    private static Optional<Config> preSql(Config config) {
        return config.find(PRE_SQL).filter(preSql -> !preSql.get(ACTION).isBlank());
    }

    private static boolean drops(Config preSql) {
        return preSql.get(ACTION).equalsIgnoreCase("drop");
    }

    private static void validateField(Config entry, List<String> earlier, Validation validation) {
        Field field = Field.of(entry);
        String name = field.name() + ".";
        earlier.stream()
                .filter(other -> name.startsWith(other + ".") || (other + ".").startsWith(name))
                .findFirst()
                .ifPresent(other -> validation.error(
                        entry.place(Field.NAME), "would overwrite " + other + "; list each field once"));
        if (!BsonValues.ITEM_TYPES.contains(field.itemType())) {
            validation.error(
                    entry.place(Field.ITEM_TYPE), "unknown type; use string, int, long, double, bool or bytes");
        }
        try {
            field.splitter().ifPresent(Pattern::compile);
        } catch (PatternSyntaxException e) {
            validation.error(
                    entry.place(Field.SPLITTER),
                    "is not a regular expression: " + e.getDescription() + "; put \\\\ before a special character");
        }
    }

    @Override
    public Job job(Config config, JobContext context) throws InterruptedException {
        return start(config, context, preSql(config));
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) throws InterruptedException {
        return Optional.of(start(config, context, Optional.empty()));
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        return new BulkWriteTask(config, replaceKey(config), context);
    }

    private static Job start(Config config, JobContext context, Optional<Config> preSql) throws InterruptedException {
        int width = config.get(Field.COLUMN).size();
        for (Schema source : context.sourceSchemas()) {
            if (source.columns().size() != width) {
                throw BatchingTask.wrongWidth(
                        config, Field.COLUMN, source.columns().size(), width, "fields");
            }
            checkFields(Field.all(config), source, context);
        }
        boolean drops = preSql.filter(MongodbWriter::drops).isPresent();
        Optional<String> key = replaceKey(config);
        String name;
        boolean keyIsGuarded;
        try (CollectionClient client = new CollectionClient(config, context)) {
            // The answer does not matter, only that the login works.
            client.exists();
            name = client.name();
            keyIsGuarded = key.isEmpty() || key.get().equals("_id") || (!drops && isUnique(client, key.get()));
        }
        return new Job() {
            @Override
            public Delivery delivery() {
                return key.isPresent() ? Delivery.IDEMPOTENT : Delivery.DIRECT;
            }

            /** Two channels that upsert one key at once would both insert it. */
            @Override
            public int mostChannels() {
                return keyIsGuarded ? Integer.MAX_VALUE : 1;
            }

            @Override
            public boolean clearsTarget() {
                return drops
                        || (preSql.isPresent() && removal(preSql.get(), context).isEmpty());
            }

            /** Rows with one key make one document, so then only an empty collection tells. */
            @Override
            public boolean holdsAtLeast(String table, long rows) throws InterruptedException {
                long least = key.isPresent() ? 1 : rows;
                return rows == 0
                        || CollectionClient.once(
                                config, context, "cannot count", collection -> mayHold(collection, least));
            }

            @Override
            public void prepare() throws InterruptedException {
                if (preSql.isPresent()) {
                    CollectionClient.once(
                            config, context, "preSql fails on", collection -> clear(collection, preSql.get(), context));
                }
            }

            @Override
            public void post() {
                context.note("Rows are in collection " + name);
            }
        };
    }

    private static void checkFields(List<Field> fields, Schema source, JobContext context) {
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            Kind kind = source.columns().get(i).kind();
            context.checkColumn(i, field.name(), field.kind(), field.kind() == Kind.INSTANT ? 3 : -1);
            if (field.type().equals("date")
                    || (field.type().isEmpty() && (kind == Kind.DATE || kind == Kind.DATE_TIME))) {
                context.checkZone(source.columns().get(i), Kind.INSTANT, "the field " + field.name());
            }
        }
    }

    /** False also for a user who may not list the indexes. */
    private static boolean isUnique(CollectionClient client, String key) throws InterruptedException {
        return client.call("cannot list the indexes of " + client.name(), () -> {
            try {
                return client.collection().listIndexes().into(new ArrayList<>()).stream()
                        .anyMatch(index -> Boolean.TRUE.equals(index.get("unique"))
                                && !index.containsKey("partialFilterExpression")
                                && index.get("key") instanceof Document fields
                                && fields.keySet().equals(Set.of(key)));
            } catch (MongoCommandException e) {
                return false;
            }
        });
    }

    /** An index with a time to live removes documents by itself, and a user may have no right to count. */
    private static boolean mayHold(MongoCollection<BsonDocument> collection, long rows) {
        try {
            CountOptions enough = new CountOptions().limit((int) Math.min(rows, Integer.MAX_VALUE));
            return collection.countDocuments(new BsonDocument(), enough) >= enough.getLimit()
                    || collection.listIndexes().into(new ArrayList<>()).stream()
                            .anyMatch(index -> index.containsKey("expireAfterSeconds"));
        } catch (MongoCommandException e) {
            return true;
        }
    }

    private static boolean clear(MongoCollection<BsonDocument> collection, Config preSql, Context context) {
        if (drops(preSql)) {
            collection.drop();
        } else {
            collection.deleteMany(removal(preSql, context));
        }
        return true;
    }

    private static boolean hasFilter(Config preSql) {
        return !preSql.find(FILTER).orElse("").toString().isBlank();
    }

    private static BsonDocument removal(Config preSql, Context context) {
        if (hasFilter(preSql)) {
            return ExtendedJson.filter(preSql, FILTER, context);
        }
        BsonDocument filter = new BsonDocument();
        for (Config item : preSql.get(ITEMS)) {
            BsonValue conditions = filter.computeIfAbsent(item.get(ITEM_NAME), name -> new BsonDocument());
            String operator = item.get(ITEM_CONDITION);
            conditions.asDocument().put(operator.isBlank() ? "$eq" : operator, ExtendedJson.value(item, ITEM_VALUE));
        }
        return filter;
    }

    private static Optional<String> replaceKey(Config config) {
        return config.find(WRITE_MODE).filter(mode -> mode.get(IS_REPLACE)).map(mode -> mode.get(REPLACE_KEY));
    }
}
