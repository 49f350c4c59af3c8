package io.dataxosgi.kit.format.text;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.column.NumberStyle;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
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
        Optional<NumberStyle> numbers,
        boolean mayLackColumns,
        boolean byPosition) {
    static RowLayout of(Config config) {
        return new RowLayout(
                CsvSyntax.of(config),
                config.get(TextReaderKeys.SKIP_LINES),
                config.get(TextReaderKeys.SKIP_HEADER),
                config.find(TextReaderKeys.SKIP_BLANK_ROWS),
                config.get(TextReaderKeys.RAGGED_ROWS),
                DeclaredColumn.all(config),
                NumberStyle.of(config),
                config.get(ColumnKeys.BY_NAME),
                config.get(ColumnKeys.BY_POSITION));
    }

    /** Whether the headers of several files are held against each other. */
    boolean comparesHeaders() {
        return skipHeader
                && !byPosition
                && !raggedRows
                && (columns.isEmpty()
                        || columns.stream().anyMatch(column -> column.index().isPresent()));
    }

    /** The layout for a file with this header, given the names of all files that a split holds. */
    RowLayout forHeader(Header header, State split) {
        if (!comparesHeaders() || header.names().isEmpty()) {
            return this;
        }
        if (!columns.isEmpty()) {
            checkIndexes(header, ColumnUnion.namesIn(split));
            return this;
        }
        List<String> names = ColumnUnion.toRead(header.place(), header.bareNames(), split);
        return names.isEmpty()
                ? this
                : new RowLayout(
                        syntax,
                        skipLines,
                        true,
                        skipBlankRows,
                        false,
                        DeclaredColumn.named(names),
                        numbers,
                        true,
                        false);
    }

    /** A name that was changed is the job's own matter, but one that has moved is read in the wrong place. */
    private void checkIndexes(Header header, List<String> first) {
        List<String> names = header.bareNames();
        for (int index :
                columns.stream().flatMap(column -> column.index().stream()).toList()) {
            int now = index < first.size() && !first.get(index).isEmpty() ? Names.indexOf(first.get(index), names) : -1;
            if (now >= 0 && !(index < names.size() && names.get(index).equalsIgnoreCase(first.get(index)))) {
                throw new JobException(
                        header.place() + ": " + Settings.show(first.get(index)) + " has the index " + now
                                + " here, and " + index
                                + " in the first file; choose the columns by name in place of index, or set \"columnsByPosition\": true");
            }
        }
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
