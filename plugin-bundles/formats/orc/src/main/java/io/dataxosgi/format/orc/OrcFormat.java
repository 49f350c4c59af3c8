package io.dataxosgi.format.orc;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.ColumnarFormat;
import io.dataxosgi.kit.format.columnar.ColumnarTable;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The format {@code orc}. */
@Component(service = FileFormat.class)
@DataxPlugin("orc")
public final class OrcFormat extends ColumnarFormat {
    public OrcFormat() {
        super("orc", "Apache ORC.", List.of("none", "snappy", "zlib", "zstd", "lz4"), List.of(), List.of());
    }

    @Override
    protected ColumnarFile open(InputFile file, Config config, Context context) throws IOException {
        return new OrcInput(file, config.find(HiveKeys.CALENDAR));
    }

    @Override
    protected ColumnarTable table(List<HiveType> columns, Config config) {
        return new Table(columns);
    }

    @Override
    protected int secondDigits() {
        return HiveType.NANO_DIGITS;
    }

    private record Table(List<HiveType> columns) implements ColumnarTable {
        /** ORC rounds seconds towards zero and keeps no sign with the fraction, so this second would be read as the next. */
        @Override
        public void checkTimestamp(HiveType type, TypedValue value) {
            if (value.number == -1 && value.nano >= 1_000_000) {
                throw new DataException(
                        "out of range", "ORC cannot hold a fraction of the second 1969-12-31 23:59:59; use Parquet");
            }
        }

        @Override
        public RowWriter open(OutputStream out, String codec, long blockSize, WriteContext context) throws IOException {
            return new OrcRowWriter(this, codec, blockSize, out, context);
        }
    }
}
