package io.dataxosgi.format.orc;

import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.ColumnarTable;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.MemoryManagerImpl;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes one ORC file, through vectors that are filled straight from the rows. */
final class OrcRowWriter implements FileFormat.RowWriter {
    private final HiveType[] columns;
    private final WriteContext context;
    private final CellConverter converter;
    private final TypedValue[] values;
    private final VectorizedRowBatch batch;
    private final Writer writer;

    OrcRowWriter(ColumnarTable table, String codec, long stripeSize, OutputStream out, WriteContext context)
            throws IOException {
        TypeDescription schema = struct(table.columns());
        this.columns = table.columns().toArray(HiveType[]::new);
        this.context = context;
        this.converter = new CellConverter(table, context);
        this.values = converter.newRow();
        this.batch = schema.createRowBatchV2();
        batch.reset();

        Configuration settings = OneFileSystem.settings();
        // A batch of large values must not wait for thousands of rows before its stripe is measured.
        OrcConf.ROWS_BETWEEN_CHECKS.setLong(settings, 1);
        OrcFile.WriterOptions options = new OrcForHive.Options(settings)
                .setSchema(schema)
                .compress(CompressionKind.valueOf(codec))
                .stripeSize(stripeSize)
                .blockPadding(false)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true)
                // The shared one would keep a failed task's writer for ever.
                .memory(new MemoryManagerImpl(settings))
                // Neither this nor the path is used: the bytes go to the stream.
                .fileSystem(new FilterFileSystem());
        options.physicalWriter(new OrcForHive.Output(new FSDataOutputStream(out, null), options));
        this.writer = OrcFile.createWriter(OneFileSystem.PATH, options);
    }

    private static TypeDescription struct(List<HiveType> fields) {
        TypeDescription struct = TypeDescription.createStruct();
        fields.forEach(field -> struct.addField(field.name(), stored(field)));
        return struct;
    }

    private static TypeDescription stored(HiveType type) {
        return switch (type.category()) {
            case STRUCT -> struct(type.children());
            case LIST -> TypeDescription.createList(stored(type.child(0)));
            case MAP -> TypeDescription.createMap(stored(type.child(0)), stored(type.child(1)));
            default -> TypeDescription.fromString(type.word());
        };
    }

    @Override
    public void write(RowBatch rows) throws IOException {
        for (Row row : rows) {
            if (converter.fit(row, values, context)) {
                for (int column = 0; column < columns.length; column++) {
                    put(columns[column], values[column], batch.cols[column], batch.size);
                }
                if (++batch.size == batch.getMaxSize()) {
                    flush();
                }
            }
        }
        flush();
    }

    @Override
    public void finish() throws IOException {
        writer.close();
    }

    private void flush() throws IOException {
        if (batch.size > 0) {
            writer.addRowBatch(batch);
            batch.reset();
        }
    }

    private static void put(HiveType type, TypedValue value, ColumnVector vector, int at) {
        if (value.kind == Kind.NULL) {
            vector.noNulls = false;
            vector.isNull[at] = true;
            return;
        }
        switch (type.category()) {
            case BOOLEAN, BYTE, SHORT, INT, LONG -> ((LongColumnVector) vector).vector[at] = value.number;
            case FLOAT, DOUBLE -> ((DoubleColumnVector) vector).vector[at] = value.real;
            case DECIMAL -> putDecimal(value, vector, at);
            case DATE -> {
                DateColumnVector dates = (DateColumnVector) vector;
                dates.setUsingProlepticCalendar(true);
                dates.vector[at] = value.number;
            }
            case TIMESTAMP, TIMESTAMP_INSTANT -> {
                TimestampColumnVector times = (TimestampColumnVector) vector;
                times.setUsingProlepticCalendar(true);
                times.setIsUTC(true);
                times.time[at] = value.number * 1000 + value.nano / 1_000_000;
                times.nanos[at] = value.nano;
            }
            case STRUCT -> {
                for (int field = 0; field < value.children.size(); field++) {
                    put(type.child(field), value.children.get(field), ((StructColumnVector) vector).fields[field], at);
                }
            }
            case LIST -> putEntries(type, value, (ListColumnVector) vector, at, ((ListColumnVector) vector).child);
            case MAP -> {
                MapColumnVector map = (MapColumnVector) vector;
                putEntries(type, value, map, at, map.keys, map.values);
            }
            default -> ((BytesColumnVector) vector).setVal(at, value.bytes, value.offset, value.length);
        }
    }

    private static void putDecimal(TypedValue value, ColumnVector vector, int at) {
        if (vector instanceof Decimal64ColumnVector narrow) {
            narrow.vector[at] = value.number;
        } else if (value.big == null) {
            ((DecimalColumnVector) vector).vector[at].setFromLongAndScale(value.number, value.scale);
        } else {
            ((DecimalColumnVector) vector).vector[at].set(HiveDecimal.create(value.decimal()));
        }
    }

    private static void putEntries(
            HiveType type, TypedValue value, MultiValuedColumnVector vector, int at, ColumnVector... parts) {
        int first = vector.childCount;
        int count = value.children.size() / parts.length;
        vector.offsets[at] = first;
        vector.lengths[at] = count;
        vector.childCount += count;
        for (ColumnVector part : parts) {
            if (part.isNull.length < vector.childCount) {
                part.ensureSize(2 * vector.childCount, true);
            }
        }
        for (int index = 0; index < value.children.size(); index++) {
            put(
                    type.child(index),
                    value.children.get(index),
                    parts[index % parts.length],
                    first + index / parts.length);
        }
    }
}
