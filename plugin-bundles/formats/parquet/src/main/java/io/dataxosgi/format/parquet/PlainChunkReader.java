package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Reads the encodings that nearly all files have, a page at a time. That takes a third of the library's time. */
@SuppressWarnings({"deprecation", "ByteBufferBackingArray"
}) // Files still have the old encodings. Pages are on the heap.
final class PlainChunkReader implements ChunkReader {
    private static final Set<Encoding> KNOWN = Set.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    private final ParquetCodecs.PageMemory memory;
    private final ParquetLeaf leaf;
    private final PlainValues layout;
    private final boolean optional;
    private final boolean truths;
    private final PackedInts levels = new PackedInts();

    /** The page's indexes into the dictionary, or its booleans. */
    private final PackedInts numbers = new PackedInts();

    private final PackedInts entries = new PackedInts();
    private ByteBuffer dictionary = ByteBuffer.allocate(0);
    private @Nullable PageReader pages;
    private byte[] values = {};
    private boolean numbered;
    private int count;
    private int row;

    /** The next number, or else the next value's place. */
    private int position;

    private int limit;

    /** Writers name BIT_PACKED for the levels that a column does not have. It means more only if RLE is not named too. */
    static boolean reads(ColumnChunkMetaData chunk, ColumnDescriptor column) {
        Set<Encoding> named = chunk.getEncodings();
        return !named.isEmpty()
                && KNOWN.containsAll(named)
                && (column.getMaxDefinitionLevel() == 0
                        || named.contains(Encoding.RLE)
                        || !named.contains(Encoding.BIT_PACKED));
    }

    PlainChunkReader(ColumnDescriptor column, ParquetLeaf leaf, ParquetCodecs.PageMemory memory) {
        this.memory = memory;
        this.leaf = leaf;
        layout = PlainValues.of(column.getPrimitiveType());
        optional = column.getMaxDefinitionLevel() > 0;
        truths = column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN;
    }

    /** Goes on to the column's part of another row group. */
    PlainChunkReader start(PageReader chunk) throws IOException {
        pages = chunk;
        row = 0;
        count = 0;
        entries.clear();
        DictionaryPage page = chunk.readDictionaryPage();
        if (page != null) {
            dictionary = ParquetCodecs.bufferOf(page.getBytes());
            for (int at = dictionary.arrayOffset(); entries.count() < page.getDictionarySize(); ) {
                entries.add(at);
                at = layout.end(dictionary.array(), at, dictionary.arrayOffset() + dictionary.limit());
            }
        }
        return this;
    }

    @Override
    public void next(TypedValue value) throws IOException {
        while (row == count) {
            nextPage();
        }
        row++;
        if (optional && levels.get(row - 1) == 0) {
            value.setNull();
        } else if (truths) {
            value.setNumber(Kind.BOOLEAN, numbers.get(position++));
        } else {
            int at = numbered ? entries.get(Objects.checkIndex(numbers.get(position), entries.count())) : position;
            int end = layout.end(values, at, limit);
            position = numbered ? position + 1 : end;
            leaf.read(values, layout.start(at), end, value);
        }
    }

    private void nextPage() throws IOException {
        DataPage page = memory.read(Objects.requireNonNull(pages));
        if (page == null || page.getValueCount() < 0) {
            throw new EOFException("a column has fewer values than its row group has rows");
        }
        count = page.getValueCount();
        row = 0;
        if (page instanceof DataPageV2 second) {
            int present = readLevels(ParquetCodecs.bufferOf(second.getDefinitionLevels()));
            readValues(ParquetCodecs.bufferOf(second.getData()), second.getDataEncoding(), present);
            return;
        }
        DataPageV1 first = (DataPageV1) page;
        if (optional && first.getDlEncoding() != Encoding.RLE) {
            throw unlisted(first.getDlEncoding());
        }
        ByteBuffer bytes = ParquetCodecs.bufferOf(first.getBytes());
        int present = optional ? readLevels(behindLength(bytes)) : count;
        readValues(bytes, first.getValueEncoding(), present);
    }

    /** Returns how many values are not null. */
    private int readLevels(ByteBuffer runs) {
        if (!optional) {
            return count;
        }
        levels.read(runs, 1, count);
        int present = 0;
        for (int index = 0; index < count; index++) {
            present += levels.get(index) == 0 ? 0 : 1;
        }
        return present;
    }

    private void readValues(ByteBuffer bytes, Encoding encoding, int present) throws IOException {
        numbered = encoding.usesDictionary();
        ByteBuffer plain = numbered ? dictionary : bytes;
        values = plain.array();
        limit = plain.arrayOffset() + plain.limit();
        position = numbered || truths ? 0 : plain.arrayOffset() + plain.position();
        if (present == 0) {
            return;
        }
        if (truths && encoding == Encoding.RLE) {
            numbers.read(behindLength(bytes), 1, present);
        } else if (truths && encoding == Encoding.PLAIN) {
            numbers.clear();
            numbers.unpack(bytes, 1, present);
        } else if (numbered && !truths) {
            numbers.read(bytes, Objects.checkIndex(bytes.get(), Integer.SIZE + 1), present);
        } else if (encoding != Encoding.PLAIN) {
            throw unlisted(encoding);
        }
    }

    private static ByteBuffer behindLength(ByteBuffer bytes) {
        int length = bytes.getInt();
        ByteBuffer part = bytes.slice(bytes.position(), length);
        bytes.position(bytes.position() + length);
        return part;
    }

    private static IOException unlisted(Encoding encoding) {
        return new IOException("a page has the encoding " + encoding + ", which its column cannot have by the footer");
    }
}
