package io.dataxosgi.plugin.mongodb;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.WriteModel;
import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bson.BSONException;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/** Writes documents in unordered batches, of which the server names each one that it refuses. */
final class BulkWriteTask extends BatchingTask {
    /** The server's limit, less the {@code _id} that it may add. */
    private static final int LARGEST_DOCUMENT = (16 << 20) - 17;

    private static final int BATCH_BYTES = 2 << 20;

    /** A bad value, name or id, a changed id, failed validation, or a value that an index cannot take. */
    private static final Set<Integer> IN_DATA =
            Set.of(2, 15, 52, 53, 56, 57, 66, 121, 171, 10334, 16755, 17280, 17419, 17420);

    private final Config config;
    private final int batchSize;
    private final List<Field> fields;
    private final List<BsonValues> values;
    private final Optional<Field> key;
    private final CollectionClient client;
    private final List<WriteModel<RawBsonDocument>> writes = new ArrayList<>();
    private final Set<BsonValue> keys = new HashSet<>();

    BulkWriteTask(Config config, Optional<String> replaceKey, WriteContext context) {
        super(context);
        batchSize = config.get(MongodbWriter.BATCH_SIZE);
        this.config = config;
        fields = Field.all(config);
        values = IntStream.range(0, fields.size())
                .mapToObj(i -> new BsonValues(
                        fields.get(i), context.rounding(i, fields.get(i).name())))
                .toList();
        key = replaceKey.flatMap(name ->
                fields.stream().filter(field -> field.name().equals(name)).findFirst());
        client = new CollectionClient(config, context);
    }

    @Override
    protected boolean isFull() {
        return writes.size() >= batchSize || rows.memorySize() >= BATCH_BYTES;
    }

    @Override
    public void close() {
        client.close();
    }

    private BsonDocument document(Row row) {
        BsonDocument document = new BsonDocument();
        for (int i = 0; i < fields.size(); i++) {
            try {
                fields.get(i).put(document, values.get(i).of(row, i));
            } catch (DataException e) {
                throw e.inColumn(i);
            }
        }
        return document;
    }

    @Override
    protected void add(Row row) throws InterruptedException {
        if (row.width() != fields.size()) {
            throw wrongWidth(config, Field.COLUMN, row.width(), fields.size(), "fields");
        }
        BsonDocument document = document(row);
        RawBsonDocument encoded = encoded(document);
        if (key.isEmpty()) {
            writes.add(new InsertOneModel<>(encoded));
            return;
        }
        BsonValue value = key.get().in(document);
        if (value == null || value.isNull()) {
            throw new DataException("the key is null", "all such rows would replace each other")
                    .inColumn(fields.indexOf(key.get()));
        }
        // The last row of a key must win, and a batch has no order.
        if (keys.contains(value)) {
            flush();
        }
        keys.add(value);
        // Without $eq, a value could be an operator.
        writes.add(new ReplaceOneModel<>(
                new BsonDocument(key.get().name(), new BsonDocument("$eq", value)),
                encoded,
                new ReplaceOptions().upsert(true)));
    }

    /** The driver would fail the whole batch for what this finds. */
    private RawBsonDocument encoded(BsonDocument document) {
        try {
            RawBsonDocument encoded = new RawBsonDocument(document, new BsonDocumentCodec());
            if (encoded.getByteBuffer().remaining() > LARGEST_DOCUMENT) {
                throw new DataException("the document is too large", "MongoDB takes 16 MB");
            }
            return encoded;
        } catch (BSONException e) {
            throw new DataException("not a valid document", String.valueOf(e.getMessage()));
        }
    }

    @Override
    protected void sendRequest() throws InterruptedException {
        if (writes.isEmpty()) {
            return;
        }
        List<WriteModel<RawBsonDocument>> batch = List.copyOf(writes);
        List<BulkWriteError> refused = client.call(
                "cannot write " + client.name() + ", which may hold a part of the last batch", () -> send(batch));
        for (BulkWriteError error : refused) {
            String reason = isDuplicate(error) ? "duplicate key" : "the server refuses the document";
            context.reject(rows.row(error.getIndex()), new DataException(reason, error.getMessage()));
        }
        context.written(writes.size() - refused.size());
        writes.clear();
        keys.clear();
    }

    private List<BulkWriteError> send(List<WriteModel<RawBsonDocument>> batch) {
        try {
            client.collection()
                    .withDocumentClass(RawBsonDocument.class)
                    .bulkWrite(batch, new BulkWriteOptions().ordered(false));
            return List.of();
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null) {
                throw e;
            }
            for (BulkWriteError error : e.getWriteErrors()) {
                if (!isDuplicate(error) && !IN_DATA.contains(error.getCode())) {
                    throw new MongoException(error.getCode(), error.getMessage(), e);
                }
            }
            return e.getWriteErrors();
        }
    }

    private static boolean isDuplicate(BulkWriteError error) {
        return error.getCategory() == ErrorCategory.DUPLICATE_KEY;
    }
}
