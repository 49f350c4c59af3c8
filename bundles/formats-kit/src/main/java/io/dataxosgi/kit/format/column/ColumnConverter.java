package io.dataxosgi.kit.format.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entry of a reader's {@code column}, for a format whose values have types of their own. */
public final class ColumnConverter {
    private final DeclaredColumn column;
    private final boolean typed;
    private final byte @Nullable [] constant;
    private final byte @Nullable [] nullFormat;
    private final FieldParser parser;

    private ColumnConverter(DeclaredColumn column, boolean typed, Optional<String> nullFormat, Context context) {
        this.column = column;
        this.typed = typed;
        this.constant = column.value().map(text -> text.getBytes(UTF_8)).orElse(null);
        this.nullFormat = nullFormat.map(text -> text.getBytes(UTF_8)).orElse(null);
        this.parser = FieldParser.of(column, Optional.empty(), context);
    }

    /** Empty if every field is wanted as it is. */
    public static List<ColumnConverter> all(Config config, Context context) {
        List<DeclaredColumn> columns = DeclaredColumn.all(config);
        List<Config> entries = config.get(ColumnKeys.COLUMN);
        Optional<String> nullFormat = config.find(TextReaderKeys.NULL_FORMAT);
        return IntStream.range(0, columns.size())
                .mapToObj(index -> new ColumnConverter(
                        columns.get(index), entries.get(index).has(ColumnKeys.TYPE), nullFormat, context))
                .toList();
    }

    /** Each field as it is. */
    public static List<ColumnConverter> every(int count, Optional<String> nullFormat, Context context) {
        return IntStream.range(0, count)
                .mapToObj(index -> new DeclaredColumn(
                        Kind.TEXT, "", Optional.of(index), Optional.empty(), Optional.empty(), Optional.empty(), 0, 0))
                .map(column -> new ColumnConverter(column, false, nullFormat, context))
                .toList();
    }

    /** The name of an entry that has neither an index nor a constant. */
    public static Optional<String> nameOf(Config entry) {
        return Optional.of(DeclaredColumn.of(entry))
                .filter(DeclaredColumn::isByName)
                .map(DeclaredColumn::name);
    }

    /** Empty if it has none. */
    public String name() {
        return column.name();
    }

    public Optional<Integer> index() {
        return column.index();
    }

    public boolean isConstant() {
        return constant != null;
    }

    /** Whether a value of the file is what the column asks for, so that going through its text could only lose. */
    public boolean takes(Kind kind) {
        if (!typed) {
            return true;
        }
        return switch (column.kind()) {
            case DECIMAL -> kind == Kind.DECIMAL || kind == Kind.DOUBLE || kind == Kind.FLOAT;
            case DATE_TIME -> kind == Kind.DATE_TIME || kind == Kind.INSTANT || kind == Kind.DATE || kind == Kind.TIME;
            default -> kind == column.kind();
        };
    }

    /** The column as the job declares it. */
    public Schema.Column described() {
        return column.described();
    }

    public void addConstant(RowSender out) {
        addText(requireNonNull(constant), 0, constant.length, out);
    }

    /** Adds what a field of delimited text would give. The text must be valid UTF-8. */
    public void addText(byte[] utf8, int offset, int length, RowSender out) {
        if (nullFormat != null && Arrays.equals(utf8, offset, offset + length, nullFormat, 0, nullFormat.length)) {
            out.addNull();
        } else {
            parser.add(utf8, offset, length, out);
        }
    }
}
