package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A table as the source declares it, with its indexes and constraints. A name is empty if it has none. */
final class TableDesign {
    final ObjectName name;
    final List<ColumnDesign> columns = new ArrayList<>();
    final List<Index> indexes = new ArrayList<>();
    final List<Reference> foreignKeys = new ArrayList<>();
    final List<Check> checks = new ArrayList<>();

    /** Constraints of a kind that only its own dialect has. */
    final List<String> others = new ArrayList<>();

    String comment = "";
    String collation = "";
    BigInteger nextNumber = BigInteger.ONE;

    /** What an index is. The keys among them are constraints. */
    enum Role {
        PRIMARY_KEY,
        UNIQUE_KEY,
        UNIQUE_INDEX,
        INDEX
    }

    /**
     * A column or an expression of an index.
     *
     * @param column empty for an expression
     * @param prefix how many characters count; 0 for all
     */
    record Part(String column, String expression, int prefix, boolean descending) {}

    /**
     * An index or a key.
     *
     * @param peculiarity what else it has than a B-tree, such as a method; may be empty
     */
    record Index(String name, Role role, List<Part> parts, String condition, String peculiarity) {
        List<String> columns() {
            return parts.stream().map(Part::column).toList();
        }

        boolean isUnique() {
            return role != Role.INDEX;
        }

        /** Whether it holds the whole of some columns, for all rows. */
        boolean isPlain() {
            return condition.isEmpty() && parts.stream().allMatch(part -> !part.column.isEmpty() && part.prefix == 0);
        }
    }

    /**
     * A foreign key.
     *
     * @param parentColumns empty for the parent's primary key
     * @param clauses such as {@code ON DELETE CASCADE} and {@code INITIALLY DEFERRED}
     */
    record Reference(
            String name, List<String> columns, ObjectName parent, List<String> parentColumns, List<String> clauses) {}

    /** A check. If that of a domain, {@code VALUE} stands for a column. */
    record Check(String name, String condition, String value, boolean enforced) {}

    TableDesign(ObjectName name) {
        this.name = name;
    }

    /** SQLite keeps a name as each clause spells it. */
    Optional<ColumnDesign> column(String spelt) {
        return columns.stream()
                .filter(column -> column.name.equals(spelt))
                .findFirst()
                .or(() -> columns.stream()
                        .filter(column -> column.name.equalsIgnoreCase(spelt))
                        .findFirst());
    }

    List<String> spelling(List<String> names) {
        return names.stream()
                .map(spelt -> column(spelt).map(column -> column.name).orElse(spelt))
                .toList();
    }

    List<String> primaryKey() {
        return indexes.stream()
                .filter(index -> index.role == Role.PRIMARY_KEY)
                .flatMap(index -> index.columns().stream())
                .toList();
    }

    /** Whether no two rows have the same values in just these columns. */
    boolean hasKey(List<String> names) {
        return indexes.stream()
                .anyMatch(index -> index.isUnique()
                        && index.isPlain()
                        && Set.copyOf(index.columns()).equals(Set.copyOf(names)));
    }
}
