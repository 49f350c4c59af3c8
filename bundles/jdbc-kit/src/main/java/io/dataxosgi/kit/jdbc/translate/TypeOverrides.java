package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The types that the user chooses, by a column or by the source's type. */
public final class TypeOverrides {
    private final Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> unused = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    /** A key is {@code table.column}, which may have its schema, or a type with or without its parentheses. */
    public TypeOverrides(Map<String, String> given) {
        types.putAll(given);
        unused.addAll(given.keySet());
    }

    boolean isEmpty() {
        return types.isEmpty();
    }

    Optional<String> of(ObjectName table, ColumnDesign column) {
        String qualified = table.name() + "." + column.name;
        Optional<String> key = Stream.of(
                        table.schema() + "." + qualified,
                        qualified,
                        column.type,
                        column.enumName,
                        column.type.replaceFirst("(?s)\\s*\\(.*\\)", ""))
                .filter(types::containsKey)
                .findFirst();
        key.ifPresent(unused::remove);
        return key.map(types::get);
    }

    /** The keys that no column has met. */
    public Set<String> unused() {
        return unused;
    }
}
