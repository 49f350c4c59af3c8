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
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Takes the values of one column, or of a part of one, to the writers of its leaves, with their levels. */
sealed interface ParquetColumn {

    /** One for each top-level column. It takes a writer for each leaf. */
    static ParquetColumn[] of(ParquetTable table, List<ChunkWriter> writers) {
        Iterator<ChunkWriter> leaves = writers.iterator();
        return table.columns().stream().map(type -> of(type, 1, 0, leaves)).toArray(ParquetColumn[]::new);
    }

    private static ParquetColumn of(HiveType type, int definition, int depth, Iterator<ChunkWriter> leaves) {
        if (type.children().isEmpty()) {
            return new Leaf(leaves.next());
        }

        int repeats = type.category() == Category.STRUCT ? 0 : 1;
        List<ParquetColumn> children = new ArrayList<>();
        type.children().forEach(child -> children.add(of(child, definition + repeats + 1, depth + repeats, leaves)));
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

        private final int definition;
        private final PrimitiveTypeName physical;
        private final ChunkWriter writer;
        private final long unitsPerSecond;
        private final byte[] fixed;
        private final ByteBuffer littleEndian;

        Leaf(ChunkWriter writer) {
            ColumnDescriptor column = writer.column();
            this.definition = column.getMaxDefinitionLevel();
            PrimitiveType type = column.getPrimitiveType();
            this.physical = type.getPrimitiveTypeName();
            this.writer = writer;
            this.unitsPerSecond = new ParquetLeaf(type, ParquetTimes.gregorian(false)).unitsPerSecond();
            this.fixed = new byte[PlainValues.of(type).width()];
            this.littleEndian = ByteBuffer.wrap(fixed).order(ByteOrder.LITTLE_ENDIAN);
        }

        @Override
        public void write(TypedValue value, int repetition) {
            if (value.kind == Kind.NULL) {
                writeAbsence(repetition, definition - 1);
                return;
            }
            writer.level(repetition, definition);
            switch (physical) {
                case BOOLEAN -> writer.add(value.number != 0);
                case INT32 -> writer.add((int) value.number);
                case INT64 -> writer.add(unitsPerSecond == 1 ? value.number : units(value));
                case FLOAT -> writer.add((float) value.real);
                case DOUBLE -> writer.add(value.real);
                case INT96 -> add(int96(value));
                case FIXED_LEN_BYTE_ARRAY -> add(twosComplement(value));
                case BINARY -> {
                    if (value.kind == Kind.DECIMAL) {
                        add(value.decimal().unscaledValue().toByteArray());
                    } else {
                        writer.add(value.bytes, value.offset, value.length);
                    }
                }
            }
        }

        @Override
        public void writeAbsence(int repetition, int reached) {
            writer.level(repetition, reached);
            writer.addNull();
        }

        private void add(byte[] value) {
            writer.add(value, 0, value.length);
        }

        private long units(TypedValue time) {
            return time.number * unitsPerSecond + time.nano * unitsPerSecond / ParquetLeaf.NANOS_PER_SECOND;
        }

        private byte[] int96(TypedValue time) {
            long second = Math.floorMod(time.number, ParquetLeaf.SECONDS_PER_DAY);
            littleEndian.putLong(0, second * ParquetLeaf.NANOS_PER_SECOND + time.nano);
            littleEndian.putInt(
                    Long.BYTES,
                    (int) Math.floorDiv(time.number, ParquetLeaf.SECONDS_PER_DAY) + ParquetLeaf.JULIAN_EPOCH_DAY);
            return fixed;
        }

        private byte[] twosComplement(TypedValue decimal) {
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
            return fixed;
        }
    }
}
