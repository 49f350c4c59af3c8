package io.dataxosgi.format.avro;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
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
import org.osgi.service.component.annotations.Component;

/** The format {@code avro}. */
@Component(service = FileFormat.class)
@DataxPlugin("avro")
public final class AvroFormat extends ColumnarFormat {
    public AvroFormat() {
        super("avro", "Apache Avro's container files.", AvroCodec.WORDS, List.of(ColumnKeys.MAX_EXPANSION), List.of());
    }

    @Override
    protected ColumnarFile open(InputFile file, Config config, Context context) throws IOException {
        return new AvroInput(file, config, context);
    }

    @Override
    protected ColumnarTable table(List<HiveType> columns, Config config) {
        return AvroTable.of(columns);
    }

    @Override
    protected int secondDigits() {
        return AvroTable.SECOND_DIGITS;
    }

    @Override
    protected void validateColumns(Config config, Validation validation) {
        super.validateColumns(config, validation);
        try {
            declaredTable(config);
        } catch (IllegalArgumentException e) {
            validation.error(config.place(HiveKeys.COLUMN), String.valueOf(e.getMessage()));
        }
    }
}
