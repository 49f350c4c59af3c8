package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.TypedValue;
import java.io.IOException;
import org.apache.parquet.column.ColumnReader;

/** Goes through one flat column of a row group. A value borrows its page until the next is read. */
interface ChunkReader {
    void next(TypedValue value) throws IOException;

    /** For every encoding, by the library's own decoders. */
    final class General implements ChunkReader {
        private final ColumnReader column;
        private final ParquetLeaf leaf;
        private boolean begun;

        General(ColumnReader column, ParquetLeaf leaf) {
            this.column = column;
            this.leaf = leaf;
        }

        @Override
        public void next(TypedValue value) {
            if (begun) {
                column.consume();
            }
            begun = true;
            if (column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel()) {
                value.setNull();
            } else {
                leaf.read(column, value);
            }
        }
    }
}
