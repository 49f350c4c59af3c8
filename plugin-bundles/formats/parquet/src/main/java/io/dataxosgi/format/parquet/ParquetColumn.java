package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Takes the values of one column, or of a part of one, to the writers of a row group, with their levels. */
sealed interface ParquetColumn {

    /** One for each top-level column. */
    static ParquetColumn[] of(ParquetTable table, ColumnWriteStore store) {
        Iterator<ColumnDescriptor> leaves = table.stored().getColumns().iterator();
        return table.columns().stream()
                .map(type -> of(type, 1, 0, leaves, store))
                .toArray(ParquetColumn[]::new);
    }

    private static ParquetColumn of(
            HiveType type, int definition, int depth, Iterator<ColumnDescriptor> leaves, ColumnWriteStore store) {
        if (type.children().isEmpty()) {
            ColumnDescriptor leaf = leaves.next();
            return new Leaf(leaf, store.getColumnWriter(leaf));
        }
        int repeats = type.category() == Category.STRUCT ? 0 : 1;
        List<ParquetColumn> children = new ArrayList<>();
        type.children()
                .forEach(child -> children.add(of(child, definition + repeats + 1, depth + repeats, leaves, store)));
        return new Nested(definition, depth + repeats, children);
    }

    void write(TypedValue value, int repetition);

    void writeAbsence(int repetition, int reached);

    /**
     * A struct is a list of exactly one entry, as far as the levels go.
     *
     * @param definition the definition level of a value here that is not null
     */
    record Nested(int definition, int depth, List<ParquetColumn> children) implements ParquetColumn {

        @Override
        public void write(TypedValue value, int repetition) {
            if (value.kind == Kind.NULL || value.children.isEmpty()) {
                writeAbsence(repetition, value.kind == Kind.NULL ? definition - 1 : definition);
                return;
            }
            for (int index = 0; index < value.children.size(); index++) {
                children.get(index % children.size())
                        .write(value.children.get(index), index < children.size() ? repetition : depth);
            }
        }

        @Override
        public void writeAbsence(int repetition, int reached) {
            children.forEach(child -> child.writeAbsence(repetition, reached));
        }
    }

    final class Leaf implements ParquetColumn {
        private static final int INT96_LENGTH = 12;

        private final int definition;
        private final PrimitiveTypeName physical;
        private final ColumnWriter writer;
        private final long unitsPerSecond;
        private final byte[] fixed;
        private final ByteBuffer littleEndian;

        Leaf(ColumnDescriptor column, ColumnWriter writer) {
            this.definition = column.getMaxDefinitionLevel();
            PrimitiveType type = column.getPrimitiveType();
            this.physical = type.getPrimitiveTypeName();
            this.writer = writer;
            this.unitsPerSecond = new ParquetLeaf(type, ParquetTimes.gregorian(false)).unitsPerSecond();
            this.fixed = new byte[physical == PrimitiveTypeName.INT96 ? INT96_LENGTH : type.getTypeLength()];
            this.littleEndian = ByteBuffer.wrap(fixed).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public void write(TypedValue value, int repetition) {
            if (value.kind == Kind.NULL) {
                writer.writeNull(repetition, definition - 1);
                return;
            }
            switch (physical) {
                case BOOLEAN -> writer.write(value.number != 0, repetition, definition);
                case INT32 -> writer.write((int) value.number, repetition, definition);
                case INT64 -> writer.write(unitsPerSecond == 1 ? value.number : units(value), repetition, definition);
                case FLOAT -> writer.write((float) value.real, repetition, definition);
                case DOUBLE -> writer.write(value.real, repetition, definition);
                case INT96 -> writer.write(int96(value), repetition, definition);
                case FIXED_LEN_BYTE_ARRAY -> writer.write(twosComplement(value), repetition, definition);
                case BINARY ->
                    writer.write(
                            value.kind == Kind.DECIMAL
                                    ? Binary.fromConstantByteArray(
                                            value.decimal().unscaledValue().toByteArray())
                                    : Binary.fromReusedByteArray(value.bytes, value.offset, value.length),
                            repetition,
                            definition);
            }
        }

        @Override
        public void writeAbsence(int repetition, int reached) {
            writer.writeNull(repetition, reached);
        }

        private long units(TypedValue time) {
            return time.number * unitsPerSecond + time.nano / (ParquetLeaf.NANOS_PER_SECOND / unitsPerSecond);
        }

        private Binary int96(TypedValue time) {
            long second = Math.floorMod(time.number, ParquetLeaf.SECONDS_PER_DAY);
            littleEndian.putLong(0, second * ParquetLeaf.NANOS_PER_SECOND + time.nano);
            littleEndian.putInt(
                    Long.BYTES,
                    (int) Math.floorDiv(time.number, ParquetLeaf.SECONDS_PER_DAY) + ParquetLeaf.JULIAN_EPOCH_DAY);
            return Binary.fromReusedByteArray(fixed);
        }

        private Binary twosComplement(TypedValue decimal) {
            if (decimal.big == null) {
                long rest = decimal.number;
                for (int at = fixed.length - 1; at >= 0; at--) {
                    fixed[at] = (byte) rest;
                    rest >>= Byte.SIZE;
                }
            } else {
                byte[] digits = decimal.big.toByteArray();
                Arrays.fill(fixed, (byte) (decimal.big.signum() >> 1));
                System.arraycopy(digits, 0, fixed, fixed.length - digits.length, digits.length);
            }
            return Binary.fromReusedByteArray(fixed);
        }
    }
}
