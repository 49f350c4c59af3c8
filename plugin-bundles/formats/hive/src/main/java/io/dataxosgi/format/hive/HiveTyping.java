package io.dataxosgi.format.hive;

import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.kit.format.text.TextOutput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.util.List;

/** Gives the cells of delimited text the notation in which Hive reads their declared types. */
final class HiveTyping implements TextOutput.Typing {
    private final List<HiveType> columns;
    private final CellConverter converter;
    private final TypedValue value = new TypedValue();

    HiveTyping(List<HiveType> columns, Context context) {
        this.columns = columns;
        this.converter = new CellConverter(columns, (type, timestamp) -> {}, context);
    }

    @Override
    public void checkWidth(Row row) {
        converter.checkWidth(row);
    }

    @Override
    public void spell(Row row, int column, TextOutput.Cells out) {
        HiveType type = columns.get(column);
        Kind kind = type.kind();
        if (kind == Kind.LONG || kind == Kind.DECIMAL || type.size() > 0) {
            converter.fit(row, column, value);
            value.spell();
            out.add(column, value.bytes, value.offset, value.length);
            return;
        }
        Slice text = row.literal(
                column,
                switch (kind) {
                    case BYTES -> Kind.TEXT;
                    case INSTANT -> Kind.DATE_TIME;
                    default -> kind;
                });
        out.add(column, text.array(), text.offset(), text.length());
    }
}
