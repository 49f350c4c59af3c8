package io.dataxosgi.format.avro;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Writes one container file. Values go straight to the encoder, with no record in between. */
final class AvroRowWriter implements FileFormat.RowWriter {
    private static final int LARGEST_BLOCK = 1 << 18;
    private static final long MICROS_PER_SECOND = 1_000_000;

    private final HiveType[] columns;
    private final AvroCodec codec;
    private final long blockSize;
    private final WriteContext context;
    private final CellConverter converter;
    private final TypedValue[] values;
    private final byte[] sync = new byte[AvroInput.SYNC_SIZE];
    private final WriteBuffer block = new WriteBuffer();
    private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(block, null);
    private final BinaryEncoder file;
    private final byte[] digits = new byte[Long.BYTES];
    private long rows;

    AvroRowWriter(AvroTable table, AvroCodec codec, long blockSize, OutputStream out, WriteContext context)
            throws IOException {
        this.columns = table.columns().toArray(HiveType[]::new);
        this.codec = codec;
        this.blockSize = Math.min(blockSize, LARGEST_BLOCK);
        this.context = context;
        this.converter = new CellConverter(table, context);
        this.values = converter.newRow();
        this.file = EncoderFactory.get().directBinaryEncoder(out, null);
        UUID marker = UUID.randomUUID();
        ByteBuffer.wrap(sync).putLong(marker.getMostSignificantBits()).putLong(marker.getLeastSignificantBits());
        file.writeFixed(AvroInput.MAGIC);
        List<String> metadata = List.of(
                "avro.schema", table.stored().toString(), "avro.codec", codec.stored, "writer.proleptic", "true");
        file.setItemCount(metadata.size() / 2);
        for (String text : metadata) {
            file.writeString(text);
        }
        file.writeMapEnd();
        file.writeFixed(sync);
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        for (Row row : batch) {
            if (converter.fit(row, values, context)) {
                for (int column = 0; column < columns.length; column++) {
                    encode(columns[column], values[column]);
                }
                rows++;
            }
            if (block.length() + encoder.bytesBuffered() >= blockSize) {
                endBlock();
            }
        }
    }

    private void encode(HiveType type, TypedValue value) throws IOException {
        encoder.writeIndex(value.kind == Kind.NULL ? 0 : 1);
        if (value.kind == Kind.NULL) {
            return;
        }
        switch (type.category()) {
            case BOOLEAN -> encoder.writeBoolean(value.number != 0);
            case BYTE, SHORT, INT, LONG, DATE -> encoder.writeLong(value.number);
            case FLOAT -> encoder.writeFloat((float) value.real);
            case DOUBLE -> encoder.writeDouble(value.real);
            case DECIMAL -> encodeDecimal(value);
            case TIMESTAMP, TIMESTAMP_INSTANT ->
                encoder.writeLong(value.number * MICROS_PER_SECOND + value.nano / 1000);
            case STRING, VARCHAR, CHAR, BINARY -> encoder.writeBytes(value.bytes, value.offset, value.length);
            case STRUCT, LIST, MAP -> encodeChildren(type, value.children);
        }
    }

    private void encodeDecimal(TypedValue value) throws IOException {
        if (value.big != null) {
            encoder.writeBytes(value.big.toByteArray());
            return;
        }
        int length =
                (Long.SIZE - Long.numberOfLeadingZeros(value.number ^ (value.number >> (Long.SIZE - 1)))) / Byte.SIZE
                        + 1;
        ByteWords.put(digits, 0, Long.reverseBytes(value.number));
        encoder.writeBytes(digits, Long.BYTES - length, length);
    }

    private void encodeChildren(HiveType type, List<TypedValue> children) throws IOException {
        boolean counted = type.category() != HiveType.Category.STRUCT;
        if (counted) {
            encoder.setItemCount(children.size() / type.children().size());
        }
        for (int index = 0; index < children.size(); index++) {
            TypedValue child = children.get(index);
            if (type.category() == HiveType.Category.MAP && index % 2 == 0) {
                encoder.writeBytes(child.bytes, child.offset, child.length);
            } else {
                encode(type.child(index), child);
            }
        }
        if (counted) {
            encoder.writeArrayEnd();
        }
    }

    private void endBlock() throws IOException {
        encoder.flush();
        file.writeLong(rows);
        file.writeBytes(codec.pack(block.array(), block.length()));
        file.writeFixed(sync);
        block.truncate(0);
        rows = 0;
    }

    @Override
    public void finish() throws IOException {
        if (rows > 0) {
            endBlock();
        }
    }
}
