package io.dataxosgi.kit.jdbc.write;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the cells of one column, unless the target would change one and the job does not allow that. */
public final class CellEncoder {
    private static final Set<Kind> NUMBERS = Set.of(Kind.LONG, Kind.FLOAT, Kind.DOUBLE, Kind.DECIMAL);

    private final Context context;
    private final String name;
    private final Encoder encoder;
    private final Capacity capacity;
    private final boolean emptyIsNull;
    private final boolean replacesNull;
    private final boolean direct;
    private int cell;
    private @Nullable Rounding rounding;

    /**
     * Prepares for one column.
     *
     * @param name the column's in the destination, for which a staging table may stand in
     * @param emptyAsNull whether empty text is null in a numeric column
     */
    public CellEncoder(String name, ColumnMapping mapping, ColumnFacts facts, boolean emptyAsNull, Context context) {
        this.name = name;
        this.context = context;
        direct = facts.bits() == 0;
        encoder = direct
                ? mapping.encoder(context)
                : BitEncoder.fromBits(
                        facts.bits(), mapping.encoder(context), mapping.column(), mapping.kind(), mapping.capacity());
        capacity = !direct ? Capacity.ANY : facts.padded() ? mapping.capacity().forPaddedTexts() : mapping.capacity();
        emptyIsNull = direct && emptyAsNull && NUMBERS.contains(mapping.kind());
        replacesNull = facts.replacesNull();
    }

    /** Says where the rows have this column's value. The engine's own conversions learn the column's name by it too. */
    void take(int position) {
        cell = position;
        rounding = context.rounding(position, name);
    }

    int cell() {
        return cell;
    }

    void encode(Row row, CellSink out) {
        Kind kind = row.kind(cell);
        if (kind == Kind.NULL
                || (kind == Kind.TEXT && emptyIsNull && row.text(cell).length() == 0)) {
            if (replacesNull) {
                requireNonNull(rounding).round(row, "NULL would become a value of the database's choosing");
            }
            out.putNull();
            return;
        }
        String loss = capacity == Capacity.ANY ? null : capacity.loss(row, cell, kind);
        if (loss != null) {
            requireNonNull(rounding).round(row, loss);
        }
        if (!(direct && out.putDirectly(row, cell, kind))) {
            encoder.encode(row, cell, out);
        }
    }
}
