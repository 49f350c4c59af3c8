package io.dataxosgi.kit.jdbc.write;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Inserts, and the standard's MERGE for the modes {@code update} and {@code insert ignore}. */
public class MergeWriteSupport extends WriteSupport {
    public MergeWriteSupport(Catalog catalog) {
        super(catalog, WriteMode.Action.IGNORE, WriteMode.Action.UPDATE);
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        List<Integer> key = key(session, target);
        return key.isEmpty()
                ? super.insert(session, target, value)
                : merge(target, key, oneRow(session, target, key, value));
    }

    @Override
    public String insertStaged(Session session, InsertTarget target, Selection rows) throws SQLException {
        List<Integer> key = key(session, target);
        return key.isEmpty()
                ? super.insertStaged(session, target, rows)
                : merge(target, key, ranked(target, key, rows));
    }

    /** One row as the source of {@link #merge}. */
    protected String oneRow(Session session, InsertTarget target, List<Integer> key, String value) throws SQLException {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < target.columns().size(); i++) {
            values.add(sourceValue(session, target, i, key.contains(i), value));
        }
        return "(VALUES (" + String.join(", ", values) + ")) datax_new ("
                + String.join(", ", StagingColumns.names(values.size())) + ")";
    }

    /** One value of that row. No column gives it a type there, so bytes could be taken for text. */
    protected String sourceValue(Session session, InsertTarget target, int column, boolean key, String value)
            throws SQLException {
        Column type = target.columns().get(column);
        return TypedValues.kind(type) == Kind.BYTES && !type.type().equals("uuid")
                ? "CAST(" + value + " AS BLOB)"
                : value;
    }

    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return !key(session, target).isEmpty();
    }

    /** A MERGE is given only the last row of a key, and counts none where it has no column to update. */
    @Override
    public SkipCounter skipCounter(Session session, InsertTarget target) {
        return target.mode().action() == WriteMode.Action.UPDATE ? SkipCounter.NONE : SkipCounter.AS_COUNTED;
    }

    /** The positions of the key among the target's columns. Empty where plain inserts do the same, as no key can be taken. */
    private List<Integer> key(Session session, InsertTarget target) throws SQLException {
        List<Integer> key = target.mode().isUpsert() ? uniqueKey(session, target) : List.of();
        if (key.isEmpty() && !target.mode().key().isEmpty()) {
            // Without one, two channels could both add a key, and each row would scan the table.
            throw new SQLException(
                    "the columns " + String.join(", ", target.mode().key())
                            + " must be written, and must have a primary key or a unique index without a filter in the table itself, not behind a view or synonym");
        }
        return key;
    }

    /** Staged rows as that source. A MERGE takes each key once, so the others of a key are left out. */
    private static String ranked(InsertTarget target, List<Integer> key, Selection rows) {
        List<String> parts = key.stream().map(StagingColumns::name).toList();
        String order = StagingColumns.ROW + (target.mode().action() == WriteMode.Action.IGNORE ? "" : " DESC");
        String rank = "ROW_NUMBER() OVER (PARTITION BY " + String.join(", ", parts) + " ORDER BY " + order + ")";
        return "(SELECT * FROM ("
                + rows.of(rows.columns() + ", " + rank + " AS datax_rank").sql() + ") ranked WHERE datax_rank = 1"
                + parts.stream().map(part -> " OR " + part + " IS NULL").collect(joining()) + ") datax_new";
    }

    /** The statement for a source that is called {@code datax_new}, and has the names of {@link StagingColumns}. */
    protected String merge(InsertTarget target, List<Integer> key, String source) {
        List<String> names = target.names();
        List<String> values = StagingColumns.names(names.size()).stream()
                .map(name -> "datax_new." + name)
                .toList();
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
    private List<Integer> uniqueKey(Session session, InsertTarget target) throws SQLException {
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
