package io.dataxosgi.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.FileCalendar;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.kit.format.expansion.ExpansionLimit;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Schema.Column;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A container file, read a block at a time. The library's own reader takes a file that is cut off for a shorter one, so
 * here it only parses the schema and decodes the values.
 */
final class AvroInput implements ColumnarFile {
    static final byte[] MAGIC = {'O', 'b', 'j', 1};
    static final int SYNC_SIZE = 16;

    /** The file is divided into parts of this size. A block belongs to the part in which the marker before it starts. */
    private static final int PART_SIZE = 4 << 20;

    private final InputFile file;
    private final InputFile.Bytes bytes;
    private final ExpansionLimit limit;
    private final int largestBlock =
            (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);
    private final Map<String, String> metadata = new HashMap<>();
    private final byte[] sync = new byte[SYNC_SIZE];
    private final Schema schema;
    private final List<Schema.Field> fields;
    private final AvroCodec codec;
    private final AvroValues decoder;
    private final long firstMarker;
    private BoundedInputStream counted = BoundedInputStream.builder()
            .setInputStream(InputStream.nullInputStream())
            .get();
    private BinaryDecoder in = DecoderFactory.get().directBinaryDecoder(counted, null);
    private long start;

    AvroInput(InputFile file, Config config, Context context) throws IOException {
        this.file = file;
        this.limit = new ExpansionLimit(file, config);
        this.bytes = file.open(0);
        try {
            seek(MAGIC.length);
            readMetadata();
            firstMarker = position();
            in.readFixed(sync);
            codec = AvroCodec.named(metadata.getOrDefault("avro.codec", "null"));
            schema = new Schema.Parser(NameValidator.NO_VALIDATION)
                    .setValidateDefaults(false)
                    .parse(metadata.getOrDefault("avro.schema", ""));
            seek(file.size() - SYNC_SIZE);
            expectMarker("it is cut off, as it does not end with a whole block");
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e;
        }
        fields = schema.getType() == Schema.Type.RECORD
                ? schema.getFields()
                : List.of(new Schema.Field("value", schema));
        decoder = new AvroValues(calendar().or(config.find(HiveKeys.CALENDAR)), context.namedZone());
    }

    private void readMetadata() throws IOException {
        for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
            for (long entry = 0; entry < count; entry++) {
                metadata.put(new String(readSized(), UTF_8), new String(readSized(), UTF_8));
            }
        }
    }

    /** Spark and Hive say if their days are Julian. Spark up to 2.4.5 says nothing, and cannot be told from others. */
    private FileCalendar calendar() {
        boolean julian = metadata.getOrDefault("org.apache.spark.version", "").matches("[12]\\..*")
                || metadata.containsKey("org.apache.spark.legacyDateTime")
                || "false".equals(metadata.get("writer.proleptic"));
        return julian ? FileCalendar.JULIAN : FileCalendar.GREGORIAN;
    }

    private void seek(long position) throws IOException {
        bytes.seek(position);
        start = position;
        counted = BoundedInputStream.builder()
                .setInputStream(new BufferedInputStream(bytes, 1 << 16))
                .get();
        in = DecoderFactory.get().directBinaryDecoder(counted, null);
    }

    private long position() {
        return start + counted.getCount();
    }

    private byte[] readSized() throws IOException {
        long size = in.readLong();
        if (size < 0 || size > file.size() - position()) {
            throw new EOFException("a length points past its end");
        }
        if (size > largestBlock) {
            throw tooLarge();
        }
        byte[] value = new byte[(int) size];
        in.readFixed(value);
        return value;
    }

    private JobException tooLarge() {
        return new JobException(file.label() + " has a block of more than " + largestBlock
                + " bytes, an eighth of the heap; if you trust it, raise -Xmx");
    }

    private void expectMarker(String otherwise) throws IOException {
        if (!Arrays.equals(counted.readNBytes(SYNC_SIZE), sync)) {
            throw new IOException(otherwise);
        }
    }

    @Override
    public List<Column> fields() {
        return fields.stream().map(AvroTypes::describe).toList();
    }

    @Override
    public List<Block> blocks() {
        return Collections.nCopies(
                (int) (file.size() / PART_SIZE + 1), new Block(Math.min(PART_SIZE, file.size()), Block.UNCOUNTED));
    }

    /** Goes past the first marker that starts at an offset or later. The file ends with one. */
    private void passMarker(long offset) throws IOException {
        seek(Math.min(Math.max(offset, firstMarker), file.size() - SYNC_SIZE));
        byte[] window = counted.readNBytes(SYNC_SIZE);
        while (!Arrays.equals(window, sync)) {
            System.arraycopy(window, 1, window, 0, SYNC_SIZE - 1);
            in.readFixed(window, SYNC_SIZE - 1, 1);
        }
    }

    @Override
    public Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) throws IOException {
        long from = (long) firstBlock * PART_SIZE;
        long end = Math.min((long) endBlock * PART_SIZE, file.size() - SYNC_SIZE);
        AvroValues.Field[] readers =
                fields.stream().map(field -> decoder.field(field.schema())).toArray(AvroValues.Field[]::new);
        passMarker(from);
        return new Cursor() {
            private long left;

            @Override
            public boolean next() throws IOException {
                while (left == 0) {
                    if (!decoder.isAtEnd()) {
                        throw new IOException("a block has more bytes than its rows");
                    }
                    if (position() - SYNC_SIZE >= end) {
                        return false;
                    }
                    left = nextBlock();
                }
                left--;
                for (int field = 0; field < readers.length; field++) {
                    readers[field].read(values[field]);
                }
                return true;
            }

            @Override
            public double progress() {
                return (double) (position() - from) / (end - from);
            }
        };
    }

    /** Returns its number of rows. */
    private long nextBlock() throws IOException {
        long rows = in.readLong();
        byte[] block = codec.unpack(readSized(), largestBlock).orElseThrow(this::tooLarge);
        expectMarker("a block does not end with the file's marker");
        if (rows < 0) {
            throw new IOException("a block has a negative number of rows");
        }
        // Rows of nothing but nulls take no bytes.
        limit.add(Math.max(block.length, rows));
        decoder.start(block);
        return rows;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
