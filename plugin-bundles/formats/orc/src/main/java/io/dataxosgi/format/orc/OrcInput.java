package io.dataxosgi.format.orc;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.FileCalendar;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.kit.format.columnar.JsonText;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** An ORC file, read a batch of vectors at a time. */
final class OrcInput implements ColumnarFile {
    private static final List<String> TRANSACTIONAL =
            List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

    private static final Optional<ZoneId> UTC = Optional.of(ZoneOffset.UTC);

    private final Reader reader;
    private final TypeDescription schema;
    private final FileCalendar calendar;
    private final JsonText json = new JsonText();
    private final TypedValue leaf = new TypedValue();
    private @Nullable RecordReader rows;

    /** Takes the calendar that the job names. */
    OrcInput(InputFile file, Optional<String> stated) throws IOException {
        Configuration settings = OneFileSystem.settings();
        OrcFile.ReaderOptions options = OrcFile.readerOptions(settings)
                .filesystem(new OneFileSystem(file))
                .maxLength(file.size())
                // Timestamps then count the clock that their writer saw, whatever the zone of this JVM.
                .useUTCTimestamp(true);
        reader = OrcFile.createReader(OneFileSystem.PATH, options);
        // The library is to leave the days as they are: it would guess, and move those that have no Gregorian twin.
        options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
        calendar = calendar(reader).or(stated);
        schema = reader.getSchema();
        Optional<String> obstacle = obstacle(reader);
        if (obstacle.isPresent()) {
            reader.close();
            throw new JobException(file.label() + " " + obstacle.get());
        }
    }

    private static Optional<String> obstacle(Reader reader) {
        TypeDescription schema = reader.getSchema();
        if (schema.getCategory() != TypeDescription.Category.STRUCT) {
            return Optional.of(
                    "holds bare values of the type " + schema + ", not rows; have its writer put them in a struct");
        }
        if (schema.getFieldNames().equals(TRANSACTIONAL)) {
            return Optional.of("holds no plain rows, as is so in a transactional table of Hive's;"
                    + " have Hive copy the table to one that is not transactional");
        }
        // Without the keys there are only masks to read in place of the values.
        if (reader.getEncryptionVariants().length > 0) {
            return Optional.of("has encrypted columns, which cannot be read;"
                    + " have a program that holds the keys write the rows to a file without encryption");
        }
        return Optional.empty();
    }

    @Override
    public List<Schema.Column> fields() {
        return IntStream.range(0, schema.getChildren().size())
                .mapToObj(index -> described(
                        schema.getFieldNames().get(index), schema.getChildren().get(index)))
                .toList();
    }

    @Override
    public List<Block> blocks() {
        return reader.getStripes().stream()
                .map(stripe -> new Block(stripe.getLength(), stripe.getNumberOfRows()))
                .toList();
    }

    @Override
    public Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) throws IOException {
        TypeDescription[] types = schema.getChildren().toArray(TypeDescription[]::new);
        boolean[] included = new boolean[schema.getMaximumId() + 1];
        included[0] = true;
        for (int field = 0; field < types.length; field++) {
            Arrays.fill(included, types[field].getId(), types[field].getMaximumId() + 1, values[field] != null);
        }
        long start = reader.getStripes().get(firstBlock).getOffset();
        StripeInformation last = reader.getStripes().get(endBlock - 1);
        RecordReader batches = reader.rows(
                reader.options().include(included).range(start, last.getOffset() + last.getLength() - start));
        rows = batches;
        VectorizedRowBatch batch = schema.createRowBatchV2();
        return new Cursor() {
            private int row;

            @Override
            public boolean next() throws IOException {
                if (++row >= batch.size) {
                    row = 0;
                    if (!batches.nextBatch(batch)) {
                        return false;
                    }
                }
                for (int field = 0; field < values.length; field++) {
                    TypedValue value = values[field];
                    if (value != null) {
                        fill(types[field], batch.cols[field], row, value);
                    }
                }
                return true;
            }
        };
    }

    @Override
    public void close() throws IOException {
        try (reader) {
            if (rows != null) {
                rows.close();
            }
        }
    }

    /** Only the Java library has been Julian. Hive 3.1 changed that, before files could say so. */
    private static FileCalendar calendar(Reader reader) {
        OrcProto.Footer footer = reader.getFileTail().getFooter();
        if (footer.hasCalendar()) {
            return reader.writerUsedProlepticGregorian() ? FileCalendar.GREGORIAN : FileCalendar.JULIAN;
        }
        if (footer.getWriter() != OrcFile.WriterImplementation.ORC_JAVA.getId()) {
            return FileCalendar.GREGORIAN;
        }
        return reader.getWriterVersion().includes(OrcFile.WriterVersion.ORC_135)
                        && !reader.hasMetadataValue("org.apache.spark.version")
                ? FileCalendar.UNKNOWN
                : FileCalendar.JULIAN;
    }

    private static Schema.Column described(String name, TypeDescription type) {
        if (!type.getCategory().isPrimitive()) {
            return new Schema.Column(name, Kind.TEXT, 0, -1, true, "json");
        }
        Category category = type.getCategory().getName().startsWith("geo")
                ? Category.BINARY
                : Category.valueOf(type.getCategory().name());
        boolean sizedText = category == Category.CHAR || category == Category.VARCHAR;
        int size = category == Category.DECIMAL ? type.getPrecision() : sizedText ? type.getMaxLength() : 0;
        HiveType hive = HiveType.of(name, category, size, type.getScale());
        return new Schema.Column(
                name,
                hive.kind(),
                hive.size() + hive.bits(),
                hive.kind() == Kind.DECIMAL ? hive.scale() : -1,
                true,
                hive.kind() == Kind.DATE_TIME ? "datetime" : "");
    }

    private void fill(TypeDescription type, ColumnVector vector, int row, TypedValue value) throws IOException {
        int at = vector.isRepeating ? 0 : row;
        if (!vector.noNulls && vector.isNull[at]) {
            value.setNull();
            return;
        }
        switch (type.getCategory()) {
            case BOOLEAN -> value.setNumber(Kind.BOOLEAN, ((LongColumnVector) vector).vector[at]);
            case BYTE, SHORT, INT, LONG -> value.setNumber(Kind.LONG, ((LongColumnVector) vector).vector[at]);
            case DATE -> {
                value.setNumber(Kind.DATE, ((LongColumnVector) vector).vector[at]);
                calendar.correct(value, Optional.empty());
            }
            case FLOAT -> value.setReal(Kind.FLOAT, ((DoubleColumnVector) vector).vector[at]);
            case DOUBLE -> value.setReal(Kind.DOUBLE, ((DoubleColumnVector) vector).vector[at]);
            case DECIMAL -> fillDecimal(type.getScale(), vector, at, value);
            case TIMESTAMP -> fillTime(Kind.DATE_TIME, (TimestampColumnVector) vector, at, value);
            case TIMESTAMP_INSTANT -> fillTime(Kind.INSTANT, (TimestampColumnVector) vector, at, value);
            case STRING, CHAR, VARCHAR -> fillBytes(Kind.TEXT, (BytesColumnVector) vector, at, value);
            case LIST, MAP, STRUCT, UNION -> json.spell(out -> walk(type, vector, at, out), value);
            default -> fillBytes(Kind.BYTES, (BytesColumnVector) vector, at, value);
        }
    }

    private static void fillDecimal(int scale, ColumnVector vector, int at, TypedValue value) {
        if (vector instanceof Decimal64ColumnVector narrow) {
            value.setDecimal(narrow.vector[at], scale);
            return;
        }
        // Hive's decimals drop their trailing zeros.
        var wide = ((DecimalColumnVector) vector).vector[at];
        int kept = Math.max(scale, wide.scale());
        if (wide.precision() - wide.scale() + kept <= TypedValue.LONG_DIGITS) {
            value.setDecimal(wide.serialize64(kept), kept);
        } else {
            value.setDecimal(
                    wide.getHiveDecimal().bigDecimalValue().setScale(kept).unscaledValue(), kept);
        }
    }

    /** Before 1970, Arrow counts the fraction backwards. */
    private void fillTime(Kind kind, TimestampColumnVector vector, int at, TypedValue value) {
        int nanos = vector.nanos[at];
        long second = Math.floorDiv(vector.time[at] - nanos / 1_000_000, 1000);
        value.setTime(kind, nanos < 0 ? second - 1 : second, nanos < 0 ? nanos + 1_000_000_000 : nanos);
        calendar.correct(value, UTC);
    }

    private static void fillBytes(Kind kind, BytesColumnVector vector, int at, TypedValue value) {
        if (vector.length[at] == 0) {
            value.setBytes(kind, value.bytes, 0, 0);
        } else {
            value.setBytes(kind, vector.vector[at], vector.start[at], vector.length[at]);
        }
    }

    private void walk(TypeDescription type, ColumnVector vector, int row, JsonGenerator out) throws IOException {
        int at = vector.isRepeating ? 0 : row;
        List<TypeDescription> children = type.getChildren();
        leaf.fault = null;
        if (type.getCategory().isPrimitive() || (!vector.noNulls && vector.isNull[at])) {
            fill(type, vector, at, leaf);
            JsonText.leaf(leaf, out);
        } else if (vector instanceof ListColumnVector list) {
            out.writeStartArray();
            for (int index = 0; index < list.lengths[at]; index++) {
                walk(children.get(0), list.child, (int) list.offsets[at] + index, out);
            }
            out.writeEndArray();
        } else if (vector instanceof MapColumnVector map) {
            if (!children.get(0).getCategory().isPrimitive()) {
                throw new DataException("no JSON", "the keys of a " + type + " are not texts or numbers");
            }
            out.writeStartObject();
            for (int index = 0; index < map.lengths[at]; index++) {
                fill(children.get(0), map.keys, (int) map.offsets[at] + index, leaf);
                JsonText.key(leaf, out);
                walk(children.get(1), map.values, (int) map.offsets[at] + index, out);
            }
            out.writeEndObject();
        } else if (vector instanceof StructColumnVector struct) {
            out.writeStartObject();
            for (int field = 0; field < children.size(); field++) {
                out.writeFieldName(type.getFieldNames().get(field));
                walk(children.get(field), struct.fields[field], at, out);
            }
            out.writeEndObject();
        } else {
            UnionColumnVector union = (UnionColumnVector) vector;
            walk(children.get(union.tags[at]), union.fields[union.tags[at]], at, out);
        }
    }
}
