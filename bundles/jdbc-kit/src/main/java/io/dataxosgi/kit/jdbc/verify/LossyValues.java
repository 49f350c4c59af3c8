package io.dataxosgi.kit.jdbc.verify;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries the values that a target would round or cut through {@code verify}'s temporary table as texts, so that they are
 * compared and shown as the source has them.
 */
final class LossyValues implements RowEncoder.Trailer {
    /** A row with more is dirty, which is a difference too. */
    private static final int MOST = 4;

    private final Context context;
    private final int width;

    /** Each row is stored with the number of its list of such columns. */
    private final List<List<Integer>> layouts = new ArrayList<>(List.of(List.of()));

    private final List<Integer> columns = new ArrayList<>();
    private final List<@Nullable String> texts = new ArrayList<>();

    LossyValues(int width, Context context) {
        this.width = width;
        this.context = context;
    }

    /** The types of the columns that follow the target's. */
    static List<String> types(GuaranteeSupport.OwnTypes types) {
        return Stream.concat(Stream.of(types.bigint()), Collections.nCopies(MOST, types.longText()).stream())
                .toList();
    }

    @Override
    public boolean takes(Row row, int column, DataException fault) {
        Rounding rounding = context.rounding(fault.column(), "");
        if (columns.size() == MOST
                || !fault.reason().equals(rounding.refusal("").reason())) {
            columns.clear();
            texts.clear();
            return false;
        }
        context.warn("the source has values that the target would round or cut; " + rounding.advice());
        columns.add(column);
        texts.add(spell(row, fault.column()));
        return true;
    }

    @Override
    public void put(Row row, CellSink out) {
        if (!layouts.contains(columns)) {
            layouts.add(List.copyOf(columns));
        }
        out.putNumber((long) layouts.indexOf(columns));
        for (int i = 0; i < MOST; i++) {
            String text = i < texts.size() ? texts.get(i) : null;
            if (text == null) {
                out.putNull();
            } else {
                out.putText(text);
            }
        }
        columns.clear();
        texts.clear();
    }

    /** The queries that together give each row that was put since the last call. */
    List<String> takeQueries(String table) {
        List<String> names = StagingColumns.names(width + 1 + MOST);
        List<String> queries = new ArrayList<>();
        for (List<Integer> layout : layouts) {
            String list = IntStream.range(0, width)
                    .mapToObj(i -> names.get(layout.contains(i) ? width + 1 + layout.indexOf(i) : i))
                    .collect(joining(", "));
            queries.add("SELECT " + list + " FROM " + table + " WHERE " + names.get(width) + " = " + queries.size());
        }
        layouts.subList(1, layouts.size()).clear();
        return queries;
    }

    private static @Nullable String spell(Row row, int cell) {
        Kind kind = row.kind(cell);
        if (kind == Kind.NULL) {
            return null;
        }
        if (kind != Kind.BYTES) {
            return Encoders.literalText(row, cell, kind);
        }
        Slice value = row.literal(cell, kind);
        return "0x" + HexFormat.of().formatHex(value.array(), value.offset(), value.offset() + value.length());
    }
}
