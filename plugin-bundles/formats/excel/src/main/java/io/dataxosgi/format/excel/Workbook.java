package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.expansion.ExpansionLimit;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** An open workbook of either kind. One of its sheets is read at a time. */
interface Workbook extends Closeable {
    /** What a workbook says of a sheet. */
    record Tab(String name, boolean hidden) {}

    static Workbook open(InputFile file, Config config) throws IOException {
        boolean zipped;
        try (InputStream in = file.open(0)) {
            zipped = in.read() == 'P';
        }
        return zipped ? new XlsxWorkbook(file, new ExpansionLimit(file, config)) : new XlsWorkbook(file);
    }

    List<Tab> tabs();

    /** Starts at the first row of one of the {@link #tabs}. */
    Sheet sheet(int tab) throws IOException;

    /** Whether it is just as this format has written it, with a header and with no row that is only a gap. */
    default boolean isOwn() {
        return false;
    }
}
