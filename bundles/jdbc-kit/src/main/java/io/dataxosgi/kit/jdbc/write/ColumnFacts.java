package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a task must know of a column, and can learn neither from its cells nor from a staging table.
 *
 * @param padded whether the source fills its texts with blanks
 * @param bits the least number of bits in each of the source's values; 0 if they are no bits
 * @param replacesNull whether the target would store a value of its own for null
 * @param exactKey whether it is a text of the source's key, by the rules of another kind of database
 */
public record ColumnFacts(boolean padded, int bits, boolean replacesNull, boolean exactKey) {
    public static final ColumnFacts NONE = new ColumnFacts(false, 0, false, false);

    /**
     * For each of a target's columns, unless none has any. What the sources do not agree on is not known.
     *
     * @param filling as {@link WriteSupport#fillingNulls}
     * @param foreign whether the sources are in another kind of database
     */
    public static List<ColumnFacts> of(
            InsertTarget target, TypeMappings types, List<String> filling, List<Schema> sources, boolean foreign) {
        List<ColumnFacts> facts = new ArrayList<>();
        for (Column column : target.columns()) {
            int index = facts.size();
            ColumnMapping mapping = types.of(column);
            boolean replacesNull = mapping.replacesNull() || filling.contains(column.name());
            boolean exact = foreign && mapping.kind() == Kind.TEXT;
            List<ColumnFacts> each = sources.stream()
                    .map(source -> of(source, target, index, replacesNull, exact))
                    .distinct()
                    .toList();
            facts.add(each.size() == 1 ? each.get(0) : new ColumnFacts(false, 0, replacesNull, false));
        }
        return facts.stream().allMatch(NONE::equals) ? List.of() : facts;
    }

    private static ColumnFacts of(Schema source, InsertTarget target, int index, boolean replacesNull, boolean exact) {
        Schema.Column column = target.written(source.columns()).get(index);
        int bits = column.type().equals("varbit") ? 1 : TypeMappings.bits(column);
        boolean exactKey = exact && column.kind() == Kind.TEXT && source.key().contains(column.name());
        return new ColumnFacts(TypeMappings.isPadded(column), bits, replacesNull, exactKey);
    }

    public static ColumnFacts of(State state) {
        return new ColumnFacts(
                state.flag("padded"), (int) state.number("bits"), state.flag("replacesNull"), state.flag("exactKey"));
    }

    public State state() {
        return State.EMPTY
                .with("padded", padded)
                .with("bits", bits)
                .with("replacesNull", replacesNull)
                .with("exactKey", exactKey);
    }

    /** Tells a target which of its columns take the texts of the source's key. */
    public static InsertTarget tell(List<ColumnFacts> facts, InsertTarget target) {
        return target.withExact(IntStream.range(0, facts.size())
                .filter(i -> facts.get(i).exactKey())
                .mapToObj(target.names()::get)
                .toList());
    }
}
