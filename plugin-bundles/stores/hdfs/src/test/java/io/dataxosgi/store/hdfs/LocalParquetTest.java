package io.dataxosgi.store.hdfs;

import io.dataxosgi.kit.file.CsvStoreContract;
import java.io.IOException;
import java.util.List;

class LocalParquetTest extends ColumnarSuite {
    @Override
    String place(String name) {
        return "'defaultFS': 'file:///', 'path': '" + name
                + "', 'fileType': 'parquet', 'compress': 'snappy', 'parquetUtcTimestamp': true";
    }

    @Override
    List<String> names(String name) throws IOException {
        return CsvStoreContract.namesIn(folder.resolve(name));
    }

    @Override
    public int fractionDigits() {
        return 6;
    }
}
