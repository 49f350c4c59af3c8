package io.dataxosgi.plugin.mongodb;

import static java.util.stream.Collectors.joining;

import com.mongodb.client.MongoCursor;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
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
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.BsonBinarySubType;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.conversions.Bson;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Reads fields of the documents of a collection. A value's own type decides the kind of its cell. */
@Component(service = Reader.class)
@DataxPlugin("mongodbreader")
public final class MongodbReader implements Reader {
    private static final Parameter<Object> QUERY = Parameter.json(
                    "query", "A filter in MongoDB's extended JSON, as an object or as text.")
            .selection();
    private static final Parameter<Integer> BATCH_SIZE = Parameter.integer(
                    "batchSize", "The most documents per round trip.", 2, 1_000_000)
            .orElse(2000);

    private static final String RANGE = "range";
    private static final int RANGES_PER_CHANNEL = 2;
    private static final int RANGE_WEIGHT = 1000;
    private static final int UUID_BYTES = 16;

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads a collection of MongoDB.")
                .with(CollectionClient.PARAMETERS)
                .with(List.of(Field.COLUMN, QUERY, BATCH_SIZE));
    }

    @Override
    public void validate(Config config, Validation validation) {
        CollectionClient.validate(config, validation);
        Field.validate(config, validation);
        ExtendedJson.filter(config, QUERY, validation);
    }

    @Override
    public Job job(Config config, JobContext context) throws InterruptedException {
        BsonDocument query = ExtendedJson.filter(config, QUERY, context);
        try (CollectionClient client = new CollectionClient(config, context)) {
            if (!client.exists()) {
                throw config.error(
                        CollectionClient.COLLECTION,
                        "there is no collection " + client.name()
                                + "; check dbName and collectionName, in which case counts");
            }
            // No document has such an id, so the server checks the filter and the right to read, and reads nothing.
            Bson none = Filters.and(query, Filters.in("_id", List.of()));
            client.call(
                    "cannot read " + client.name(),
                    () -> client.collection().find(none).first());
        }
        String table = config.get(CollectionClient.COLLECTION);
        return new Job() {
            @Override
            public List<Schema> schemas() {
                List<Schema.Column> columns = Field.all(config).stream()
                        .map(field -> new Schema.Column(field.name(), field.kind()))
                        .toList();
                return List.of(new Schema(table, columns, List.of()));
            }

            @Override
            public List<Split> split(int advice) throws InterruptedException {
                int count = advice * RANGES_PER_CHANNEL;
                List<BsonDocument> ranges = advice <= 1
                        ? List.of(new BsonDocument())
                        : CollectionClient.once(config, context, "cannot split", all -> IdRanges.of(all, query, count));
                List<Split> splits = new ArrayList<>();
                for (BsonDocument range : ranges) {
                    // The last takes the ids of other types, which most collections do not have.
                    splits.add(Split.of(State.EMPTY.with(RANGE, ExtendedJson.exact(range)))
                            .inTable(table)
                            .weighing(splits.size() == ranges.size() - 1 ? 1 : RANGE_WEIGHT));
                }
                return splits;
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        List<Field> fields = Field.all(config);
        Bson filter = Filters.and(ExtendedJson.filter(config, QUERY, context), BsonDocument.parse(split.text(RANGE)));
        Bson projection = Projections.include(
                fields.stream().map(field -> field.path().get(0)).distinct().toList());
        return out -> {
            try (CollectionClient client = new CollectionClient(config, context)) {
                String what = "cannot read " + client.name();
                out.source(client.name());
                MongoCursor<BsonDocument> cursor = client.call(
                        what,
                        () -> client.collection()
                                .find(filter)
                                .projection(projection)
                                .batchSize(config.get(BATCH_SIZE))
                                .cursor());
                client.beforeClosing(cursor::close);
                while (cursor.available() > 0 || client.call(what, cursor::hasNext)) {
                    send(cursor.next(), fields, out);
                }
            }
        };
    }

    private static void send(BsonDocument document, List<Field> fields, RowSender out) {
        try {
            for (Field field : fields) {
                BsonValue value = field.in(document);
                checkJoinable(field, value);
                out.add(cell(field, value));
            }
        } catch (DataException e) {
            out.reject(
                    e,
                    fields.stream()
                            .map(field -> Objects.toString(cell(field, field.in(document)), null))
                            .toList());
            return;
        }
        out.send();
    }

    private static @Nullable Object cell(Field field, @Nullable BsonValue value) {
        if (value != null && isJoined(field, value)) {
            return value.asArray().stream()
                    .map(MongodbReader::item)
                    .collect(joining(field.splitter().get()));
        }
        return value == null ? null : plain(value);
    }

    private static boolean isJoined(Field field, BsonValue value) {
        return value.isArray() && field.splitter().isPresent();
    }

    private static void checkJoinable(Field field, @Nullable BsonValue value) {
        if (value != null
                && isJoined(field, value)
                && value.asArray().stream()
                        .anyMatch(item -> item.isNull()
                                || item(item).contains(field.splitter().orElseThrow()))) {
            throw new DataException(
                    "an item is null or holds the splitter",
                    "choose another splitter for " + field.name() + ", or none to get JSON");
        }
    }

    private static String item(BsonValue value) {
        Object plain = plain(value);
        return plain instanceof byte[] ? ExtendedJson.relaxed(value) : String.valueOf(plain);
    }

    private static @Nullable Object plain(BsonValue value) {
        return switch (value.getBsonType()) {
            case NULL, UNDEFINED -> null;
            case BOOLEAN -> value.asBoolean().getValue();
            case INT32, INT64 -> value.asNumber().longValue();
            case DOUBLE -> value.asDouble().getValue();
            case DECIMAL128 -> decimal(value.asDecimal128().getValue());
            case STRING -> value.asString().getValue();
            case SYMBOL -> value.asSymbol().getSymbol();
            case OBJECT_ID -> value.asObjectId().getValue().toHexString();
            case DATE_TIME -> Instant.ofEpochMilli(value.asDateTime().getValue());
            case BINARY ->
                value.asBinary().getType() == BsonBinarySubType.UUID_STANDARD.getValue()
                                && value.asBinary().getData().length == UUID_BYTES
                        ? value.asBinary().asUuid().toString()
                        : value.asBinary().getData();
            default -> ExtendedJson.relaxed(value);
        };
    }

    /** By way of its text, as it may be a negative zero. */
    private static Number decimal(Decimal128 value) {
        return value.isFinite() ? new BigDecimal(value.toString()) : (Number) value.doubleValue();
    }
}
