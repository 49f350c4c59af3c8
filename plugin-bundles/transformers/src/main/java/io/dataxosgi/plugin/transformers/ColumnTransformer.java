package io.dataxosgi.plugin.transformers;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What the transformers share: a column, positional settings, and the checks of both. */
abstract class ColumnTransformer implements Transformer {
    private static final Parameter<Integer> COLUMN_INDEX = Parameter.integer(
                    "columnIndex", "The column to work on, counted from 0.", 0, Integer.MAX_VALUE)
            .usual();
    private static final Parameter<String> COLUMN =
            Parameter.text("column", "The column's name, in place of columnIndex.");
    private static final Parameter<Object> CONTEXT = Parameter.json("context", "Has no effect on this transformer.");

    private final String description;
    private final List<String> names;
    private final Parameter<List<String>> paras;

    /** The names are those of the entries of {@code paras}, in order. */
    ColumnTransformer(String description, String... names) {
        this.description = description;
        this.names = List.of(names);
        this.paras = Parameter.text("paras", "In order: " + String.join(", ", names) + ".")
                .list()
                .required();
    }

    /** Reads the settings. Throws {@link IllegalArgumentException} for a wrong one. */
    abstract Operation compile(Settings settings);

    /** The kind as which the operation takes a column's cells. */
    Kind reads(Kind cells, Settings settings) {
        return Kind.TEXT;
    }

    /** Whether the operation leaves text of its own in the column. */
    boolean rewrites() {
        return true;
    }

    @Override
    public final Optional<Schema> schemaAfter(Config config, Schema before, Context context) {
        int index = indexIn(before, config);
        if (index >= before.columns().size()) {
            throw config.error(COLUMN_INDEX, beyond(index, before.columns().size()));
        }
        Schema.Column column = before.columns().get(index);
        context.checkZone(
                column,
                reads(column.kind(), new Settings(names, config.get(paras), alreadyShown -> {})),
                "the transformer at " + config.place());
        if (!rewrites()) {
            return Optional.of(before);
        }
        List<Schema.Column> columns = new ArrayList<>(before.columns());
        columns.set(index, new Schema.Column(column.name(), Kind.TEXT, 0, -1, column.nullable(), ""));
        List<String> key = before.key().contains(column.name()) ? List.of() : before.key();
        return Optional.of(new Schema(before.table(), before.name(), columns, key));
    }

    private static int indexIn(Schema rows, Config config) {
        if (!config.has(COLUMN)) {
            return config.get(COLUMN_INDEX);
        }
        String name = config.get(COLUMN);
        List<String> all = rows.columns().stream().map(Schema.Column::name).toList();
        List<String> alike = all.contains(name)
                ? List.of(name)
                : all.stream().filter(name::equalsIgnoreCase).toList();
        if (alike.size() != 1 || Collections.frequency(all, alike.get(0)) > 1) {
            throw config.error(
                    COLUMN,
                    "there is no one column " + name + " among " + all + "; correct the name, or give columnIndex");
        }
        return all.indexOf(alike.get(0));
    }

    @Override
    public final void checkSources(Config config, List<Schema> tables) {
        if (tables.isEmpty() && config.has(COLUMN)) {
            throw nameless(config);
        }
    }

    private static JobException nameless(Config config) {
        return config.error(
                COLUMN, "the names of the columns are not known here; name them in the reader, or give columnIndex");
    }

    private static String beyond(int index, int width) {
        return "columnIndex is " + index + " and counts from 0, but the row has " + width + " column(s)";
    }

    @Override
    public final PluginSpec spec() {
        return PluginSpec.of(description, COLUMN_INDEX, COLUMN, paras, CONTEXT);
    }

    @Override
    public final void validate(Config config, Validation validation) {
        if (config.has(COLUMN) == config.has(COLUMN_INDEX)) {
            validation.error(
                    config.place(COLUMN_INDEX),
                    config.has(COLUMN) ? "give it or column, not both" : "is required, or else column");
        }
        String place = config.place(paras);
        try {
            compile(new Settings(names, config.get(paras), warning -> validation.warning(place, warning)));
        } catch (IllegalArgumentException e) {
            validation.error(place, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public final Step step(Config config, TaskContext context) {
        // A replay may have only rows that are past it.
        return config.has(COLUMN_INDEX)
                ? step(config, config.get(COLUMN_INDEX))
                : row -> {
                    throw nameless(config);
                };
    }

    @Override
    public final Step step(Config config, Schema before, TaskContext context) {
        return step(config, indexIn(before, config));
    }

    private Step step(Config config, int column) {
        Operation operation = compile(new Settings(names, config.get(paras), alreadyShown -> {}));
        return new Step() {
            private boolean columnSeen;

            @Override
            public boolean apply(EditableRow row) {
                if (column >= row.width()) {
                    String detail = beyond(column, row.width());
                    // In the first row this is a wrong setting; later it is a short row.
                    if (!columnSeen) {
                        throw config.error(COLUMN_INDEX, detail);
                    }
                    throw new DataException("too few columns", detail);
                }
                columnSeen = true;
                try {
                    return operation.apply(row, column);
                } catch (DataException e) {
                    throw e.inColumn(column);
                }
            }
        };
    }

    /** The work on one cell. */
    interface Operation {
        /** Returns false to drop the row. */
        boolean apply(EditableRow row, int column);

        /** Rewrites the cell's text, and leaves a null alone. */
        static Operation keepingNull(Edit edit) {
            Operation rewrite = nullAsEmpty(edit);
            return (row, column) -> row.isNull(column) || rewrite.apply(row, column);
        }

        /** Rewrites the cell's text, taking a null as empty. */
        static Operation nullAsEmpty(Edit edit) {
            WriteBuffer edited = new WriteBuffer();
            return (row, column) -> {
                edited.truncate(0);
                if (row.isNull(column)) {
                    edit.write(edited.array(), 0, 0, edited);
                } else {
                    Slice text = row.text(column);
                    edit.write(text.array(), text.offset(), text.offset() + text.length(), edited);
                }
                row.setText(column, edited.array(), 0, edited.length());
                return true;
            };
        }
    }

    /** Makes one text of another, both in UTF-8. */
    interface Edit {
        void write(byte[] text, int from, int end, WriteBuffer out);
    }
}
