package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.ColumnarFormat;
import io.dataxosgi.kit.format.columnar.ColumnarTable;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The format {@code parquet}. */
@Component(service = FileFormat.class)
@DataxPlugin("parquet")
public final class ParquetFormat extends ColumnarFormat {
    public ParquetFormat() {
        super(
                "parquet",
                "Apache Parquet.",
                List.of("none", "snappy", "gzip", "zstd", "lz4", "lz4_raw"),
                List.of(HiveKeys.WALL_CLOCK),
                List.of(HiveKeys.PARQUET_SCHEMA, HiveKeys.WALL_CLOCK));
    }

    @Override
    protected ColumnarFile open(InputFile file, Config config, Context context) throws IOException {
        return new ParquetInput(file, config, context);
    }

    @Override
    protected ColumnarTable table(List<HiveType> columns, Config config) {
        return ParquetTable.of(columns, config.get(HiveKeys.WALL_CLOCK));
    }

    @Override
    protected Optional<ColumnarTable> declaredTable(Config config) {
        return Settings.filled(config, HiveKeys.PARQUET_SCHEMA)
                .<ColumnarTable>map(message -> ParquetTable.parse(message, config.get(HiveKeys.WALL_CLOCK)))
                .or(() -> super.declaredTable(config));
    }

    /** Nanoseconds would reach only from 1677 to 2262. */
    @Override
    protected int secondDigits() {
        return 6;
    }

    @Override
    protected void validateColumns(Config config, Validation validation) {
        if (Settings.filled(config, HiveKeys.PARQUET_SCHEMA).isEmpty()) {
            super.validateColumns(config, validation);
            return;
        }
        try {
            declaredTable(config);
        } catch (IllegalArgumentException e) {
            validation.error(config.place(HiveKeys.PARQUET_SCHEMA), "cannot be used: " + e.getMessage());
        }
    }
}
