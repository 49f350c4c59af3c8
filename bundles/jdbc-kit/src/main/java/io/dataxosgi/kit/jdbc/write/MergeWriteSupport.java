package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.Kind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Inserts, and the standard's MERGE for the modes {@code update} and {@code insert ignore}. */
public class MergeWriteSupport extends WriteSupport {
    public MergeWriteSupport(Catalog catalog) {
        super(catalog, WriteMode.Action.IGNORE, WriteMode.Action.UPDATE);
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        Optional<Merge> merge = Merge.into(session, catalog, target);
        return merge.isEmpty()
                ? super.insert(session, target, value)
                : terminated(merge.get().using(oneRow(session, target, merge.get(), value)));
    }

    @Override
    public String insertStaged(Session session, InsertTarget target, StagedRows rows) throws SQLException {
        Optional<Merge> merge = Merge.into(session, catalog, target);
        return merge.isEmpty()
                ? super.insertStaged(session, target, rows)
                : terminated(merge.get().of(rows));
    }

    /** One row as the source of {@link Merge#using}. */
    protected String oneRow(Session session, InsertTarget target, Merge merge, String value) throws SQLException {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < target.columns().size(); i++) {
            values.add(sourceValue(session, target, i, merge.key().contains(i), value));
        }
        return "(VALUES (" + String.join(", ", values) + ")) datax_new (" + String.join(", ", merge.sourceNames())
                + ")";
    }

    /** One value of that row. No column gives it a type there, so bytes could be taken for text. */
    protected String sourceValue(Session session, InsertTarget target, int column, boolean key, String value)
            throws SQLException {
        Column type = target.columns().get(column);
        return TypedValues.kind(type) == Kind.BYTES && !type.type().equals("uuid")
                ? "CAST(" + value + " AS BLOB)"
                : value;
    }

    /** A MERGE as the database takes it. */
    protected String terminated(String merge) {
        return merge;
    }

    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return Merge.into(session, catalog, target).isPresent();
    }

    /** A MERGE is given only the last row of a key, and counts none where it has no column to update. */
    @Override
    public SkipCounter skipCounter(Session session, InsertTarget target) {
        return target.mode().action() == WriteMode.Action.UPDATE ? SkipCounter.NONE : SkipCounter.AS_COUNTED;
    }
}
