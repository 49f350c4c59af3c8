package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.column.NumberStyle;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import java.util.List;
import java.util.Optional;

/**
 * Where a file's rows are among its records, and what to take from each.
 *
 * @param columns empty if every field is read as text
 * @param skipBlankRows empty if the job does not say
 */
record RowLayout(
        CsvSyntax syntax,
        int skipLines,
        boolean skipHeader,
        Optional<Boolean> skipBlankRows,
        boolean raggedRows,
        List<DeclaredColumn> columns,
        Optional<NumberStyle> numbers) {

    static RowLayout of(Config config) {
        return new RowLayout(
                CsvSyntax.of(config),
                config.get(TextReaderKeys.SKIP_LINES),
                config.get(TextReaderKeys.SKIP_HEADER),
                config.find(TextReaderKeys.SKIP_BLANK_ROWS),
                config.get(TextReaderKeys.RAGGED_ROWS),
                DeclaredColumn.all(config),
                NumberStyle.of(config));
    }

    static void validate(Config config, Validation validation) {
        DeclaredColumn.validate(config, validation);
        NumberStyle.validate(config, validation);
        if (config.has(TextReaderKeys.SKIP_HEADER)
                && !config.get(TextReaderKeys.SKIP_HEADER)
                && DeclaredColumn.all(config).stream().anyMatch(DeclaredColumn::isByName)) {
            validation.error(
                    config.place(TextReaderKeys.SKIP_HEADER),
                    "columns chosen by name need a header; remove skipHeader, or give each column an index");
        }
    }

    boolean usesNames() {
        return columns.stream().anyMatch(DeclaredColumn::isByName);
    }

    boolean hasHeader() {
        return skipHeader || usesNames();
    }

    /** Where every field is read and none has a name, a row's width is the writer's matter. */
    boolean checksWidth() {
        return !raggedRows && (hasHeader() || !columns.isEmpty());
    }

    /** Spreadsheets save an empty row as bare delimiters, but a row of nulls or empty texts looks the same. */
    boolean skipsBlankRows() {
        return skipBlankRows.orElseGet(() -> !syntax.nullFormat().equals(Optional.of(""))
                && columns.stream().anyMatch(column -> column.value().isEmpty() && column.kind() != Kind.TEXT));
    }
}
