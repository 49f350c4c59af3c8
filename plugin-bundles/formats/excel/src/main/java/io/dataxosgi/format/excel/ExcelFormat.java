package io.dataxosgi.format.excel;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.columnar.ColumnarInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Excel's workbooks. Either name reads both kinds, as files are often called wrongly. */
public abstract class ExcelFormat extends AbstractFormat {
    static final Parameter<String> SHEET = Parameter.text(
                    "sheet", "The sheet's name. A reader needs it if several have values.")
            .selection();
    static final Parameter<Boolean> SKIP_HEADER = Parameter.flag(
            "skipHeader",
            "Whether the first row names the columns. By default it must, and is refused if it looks like values.");
    static final Parameter<Integer> SKIP_LINES = Parameter.integer(
            "skipLines",
            "The number of the sheet's rows above the header. By default, those that are empty or have only a title.",
            0,
            Sheet.MOST_ROWS);
    static final Parameter<Boolean> KEEP_TOTALS = Parameter.flag(
                    "keepTotals", "Whether to read a sheet whose last row is called a total.")
            .orElse(false);

    private static final List<Parameter<?>> READER = List.of(
            SHEET,
            ColumnKeys.COLUMN,
            SKIP_HEADER,
            SKIP_LINES,
            KEEP_TOTALS,
            TextReaderKeys.NULL_FORMAT,
            ColumnKeys.BY_NAME,
            ColumnKeys.BY_POSITION,
            ColumnKeys.MAX_EXPANSION);

    private final String name;

    ExcelFormat(String name, String description, List<Parameter<?>> writer) {
        super(description, READER, writer);
        this.name = name;
    }

    /** The format {@code xlsx}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("xlsx")
    public static final class Xlsx extends ExcelFormat {
        public Xlsx() {
            super("xlsx", "One sheet of an Excel workbook.", List.of(SHEET, XlsxOutput.HEADER));
        }

        @Override
        public void validateWriter(Config config, Validation validation) {
            XlsxOutput.validate(config, validation);
        }

        @Override
        public Optional<Output> output(Config config) {
            return Optional.of(new XlsxOutput(config));
        }

        @Override
        public Map<String, Object> copyTo(Endpoint endpoint) {
            return endpoint.option("sheet")
                    .map(sheet -> Map.<String, Object>of(SHEET.name(), sheet))
                    .orElse(Map.of());
        }
    }

    /** The format {@code xls}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("xls")
    public static final class Xls extends ExcelFormat {
        public Xls() {
            super("xls", "One sheet of a workbook of Excel 97 to 2003. It is only read.", List.of());
        }
    }

    @Override
    public void validateReader(Config config, Validation validation) {
        DeclaredColumn.validate(config, validation);
    }

    @Override
    public Input input(Config config, Context context) {
        return new ColumnarInput(name, file -> new SheetTable(file, config), config, context, false);
    }

    @Override
    public Map<String, Object> copyFrom(Endpoint endpoint, List<InputFile> files, Context context) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        endpoint.option("sheet").ifPresent(sheet -> parameters.put(SHEET.name(), sheet));
        endpoint.option("header")
                .ifPresent(word -> parameters.put(
                        SKIP_HEADER.name(),
                        Map.<String, Object>of("yes", true, "no", false).getOrDefault(word, word)));
        endpoint.option("skip-lines").ifPresent(rows -> parameters.put(SKIP_LINES.name(), rows));
        endpoint.option("totals").ifPresent(word -> parameters.put(KEEP_TOTALS.name(), word.equals("keep")));
        endpoint.option("null").ifPresent(text -> parameters.put(TextReaderKeys.NULL_FORMAT.name(), text));
        return parameters;
    }
}
