package io.dataxosgi.kit.jdbc.write;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Spells a MERGE into one target.
 *
 * @param key the positions of the key among the target's columns
 */
public record Merge(InsertTarget target, List<Integer> key) {

    /** Empty where plain inserts do the same, as no key can be taken. */
    public static Optional<Merge> into(Session session, Catalog catalog, InsertTarget target) throws SQLException {
        if (!target.mode().isUpsert()) {
            return Optional.empty();
        }
        List<Integer> key = key(session, catalog, target);
        if (key.isEmpty() && !target.mode().key().isEmpty()) {
            // Without one, two channels could both add a key, and each row would scan the table.
            throw new SQLException(
                    "the columns " + String.join(", ", target.mode().key())
                            + " must be written, and must have a primary key or a unique index without a filter in the table itself, not behind a view or synonym");
        }
        return key.isEmpty() ? Optional.empty() : Optional.of(new Merge(target, key));
    }

    /** The names that the source gives to a row's values. */
    public List<String> sourceNames() {
        return StagingColumns.names(target.names().size());
    }

    /** The statement for staged rows. A MERGE takes each key once, so the others of a key are left out. */
    public String of(StagedRows rows) {
        List<String> parts = key.stream().map(rows.columns()::get).toList();
        String order = StagingColumns.ROW + (target.mode().action() == WriteMode.Action.IGNORE ? "" : " DESC");
        return using(
                "(SELECT * FROM (SELECT " + String.join(", ", rows.columns()) + ", ROW_NUMBER() OVER (PARTITION BY "
                        + String.join(", ", parts) + " ORDER BY " + order + ") AS datax_rank FROM " + rows.table()
                        + " WHERE " + rows.condition() + ") ranked WHERE datax_rank = 1"
                        + parts.stream().map(part -> " OR " + part + " IS NULL").collect(joining()) + ") datax_new");
    }

    /** The statement for a source that is called {@code datax_new}, and has the {@link #sourceNames}. */
    public String using(String source) {
        List<String> names = target.names();
        List<String> values =
                sourceNames().stream().map(name -> "datax_new." + name).toList();
        // A column that the database numbers can be given a value only in a new row.
        String changes = IntStream.range(0, names.size())
                .filter(i -> !key.contains(i) && !target.columns().get(i).automatic())
                .mapToObj(i -> names.get(i) + " = " + values.get(i))
                .collect(joining(", "));
        boolean updates = target.mode().action() == WriteMode.Action.UPDATE && !changes.isEmpty();
        return "MERGE INTO " + target.table() + " datax_old USING " + source + " ON ("
                + key.stream()
                        .map(i -> "datax_old." + names.get(i) + " = " + values.get(i))
                        .collect(joining(" AND ")) + ")" + (updates ? " WHEN MATCHED THEN UPDATE SET " + changes : "")
                + " WHEN NOT MATCHED THEN INSERT (" + String.join(", ", names) + ") VALUES ("
                + String.join(", ", values) + ")";
    }

    /** The key that the mode names; or else the primary key, or the first unique one that is written. */
    private static List<Integer> key(Session session, Catalog catalog, InsertTarget target) throws SQLException {
        List<String> written = Column.names(target.columns());
        Set<String> named = Set.copyOf(
                target.mode().key().stream().map(TableNames::unqualified).toList());
        Predicate<List<String>> fits =
                key -> !key.isEmpty() && written.containsAll(key) && (named.isEmpty() || named.equals(Set.copyOf(key)));
        List<String> primary = catalog.primaryKey(session, target.table());
        if (fits.test(primary)) {
            return primary.stream().map(written::indexOf).toList();
        }
        for (CatalogName name :
                CatalogName.of(session.jdbc(), target.table()).stream().toList()) {
            for (Map.Entry<String, List<String>> index :
                    name.uniqueKeys(session.jdbc().getMetaData()).entrySet()) {
                if (fits.test(index.getValue())
                        && catalog.isWholeKey(session, name, index.getKey(), index.getValue())) {
                    return index.getValue().stream().map(written::indexOf).toList();
                }
            }
        }
        return List.of();
    }
}
