package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.spi.row.RowBatch;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a batch that lack a parent or repeat a key, with one query on a copy of it. Trial loads would miss
 * them: the server names no line for a foreign key, and a repeat may be far from the key's first row.
 *
 * <p>It goes by the keys whose columns the job writes. Each look-up is a subquery, as a join might scan a large table.
 */
final class KeySearch {
    private static final String TABLE = "pg_temp.datax_keys";

    /** A trigger may change a key before it is checked. */
    private static final String POSSIBLE = """
            SELECT true::text FROM to_regclass(?) own WHERE has_database_privilege(current_database(), 'TEMPORARY')
            AND NOT EXISTS (SELECT FROM pg_trigger WHERE NOT tgisinternal
                AND (tgrelid = own OR tgrelid IN (SELECT relid FROM pg_partition_tree(own))))""";

    /** Gives a query for each foreign key, unless its parents are hidden or come with the same rows. */
    private static final String ORPHANS = """
            SELECT format('SELECT datax_row FROM datax_batch WHERE %s AND (SELECT true FROM %s parent WHERE %s LIMIT 1) IS NULL',
                string_agg(format('datax_batch.%I IS NOT NULL', own.attname), ' AND '), confrelid::regclass,
                string_agg(format('parent.%I = datax_batch.%I', other.attname, own.attname), ' AND '))
            FROM pg_constraint c CROSS JOIN unnest(conkey, confkey) pair (own_number, other_number)
            JOIN pg_attribute own ON own.attrelid = conrelid AND own.attnum = own_number
            JOIN pg_attribute other ON other.attrelid = confrelid AND other.attnum = other_number
            JOIN pg_class parents ON parents.oid = confrelid
            WHERE conrelid = to_regclass(?) AND contype = 'f' AND confrelid <> conrelid
            AND NOT EXISTS (SELECT FROM pg_constraint whole WHERE whole.oid = c.conparentid AND whole.conrelid = c.conrelid)
            AND has_table_privilege(confrelid, 'SELECT') AND has_schema_privilege(parents.relnamespace, 'USAGE')
            AND NOT row_security_active(confrelid)
            GROUP BY c.oid, confrelid HAVING bool_and(own.attname::text = ANY (string_to_array(?, chr(1))))""";

    /**
     * Gives a query for each unique index of plain columns. A row is named even if the earlier one with its key is
     * refused too, so the rows that are not named may be written first.
     */
    private static final String REPEATS = """
            SELECT format('SELECT datax_row FROM (SELECT *, row_number() OVER (PARTITION BY %s ORDER BY datax_row) datax_rank'
                    ' FROM datax_batch) later WHERE %s AND (datax_rank > 1 OR (SELECT true FROM %s stored WHERE %s LIMIT 1))',
                string_agg(format('%I', attname), ', '), string_agg(format('later.%I IS NOT NULL', attname), ' AND '),
                indrelid::regclass, string_agg(format('stored.%1$I = later.%1$I', attname), ' AND '))
            FROM pg_index CROSS JOIN unnest(indkey::int2[]) WITH ORDINALITY part (number, place)
            JOIN pg_attribute ON attrelid = indrelid AND attnum = number
            WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL
            AND place <= indnkeyatts AND has_table_privilege(indrelid, 'SELECT')
            GROUP BY indexrelid, indrelid HAVING bool_and(attname::text = ANY (string_to_array(?, chr(1))))""";

    private static final int FIRST_VERSION = 12;

    private final Session session;
    private final InsertTarget target;
    private final PostgresqlCatalog.Copying table;
    private final RowEncoder encoder;
    private @Nullable Plan plan;

    private record Plan(String create, CopyLoader copy, List<String> queries) {}

    KeySearch(Session session, InsertTarget target, PostgresqlCatalog.Copying table, RowEncoder encoder) {
        this.session = session;
        this.target = target;
        this.table = table;
        this.encoder = encoder;
    }

    /** Leaves a temporary table and a setting, which go when the batch is undone. */
    BitSet among(RowBatch rows) throws SQLException {
        try {
            if (plan == null) {
                plan = plan();
            }
            return plan.queries().isEmpty() ? new BitSet() : search(plan, rows);
        } catch (SQLException e) {
            // As for keys of two collations, which only the server's own check can compare.
            if (String.valueOf(e.getSQLState()).matches("(42|0A).*")) {
                return new BitSet();
            }
            throw e;
        }
    }

    private BitSet search(Plan plan, RowBatch rows) throws SQLException {
        // Compiling the query would take longer than running it.
        session.execute("SET LOCAL jit = off; " + plan.create());
        for (int row = 0; row < rows.size(); row++) {
            plan.copy().add(rows.row(row));
        }
        plan.copy().finish();
        BitSet found = new BitSet();
        String query = "WITH datax_batch AS NOT MATERIALIZED (TABLE " + TABLE + ") "
                + String.join(" UNION ALL ", plan.queries());
        session.query(query, row -> row.getInt(1) - 1).forEach(found::set);
        return found;
    }

    private Plan plan() throws SQLException {
        List<String> queries = new ArrayList<>();
        if (table.binary()
                && session.jdbc().getMetaData().getDatabaseMajorVersion() >= FIRST_VERSION
                && !session.texts(POSSIBLE, target.table()).isEmpty()) {
            String written = String.join("\1", Column.names(target.columns()));
            queries.addAll(session.texts(ORPHANS, target.table(), written));
            queries.addAll(session.texts(REPEATS, target.table(), written));
        }
        String create = UpsertLoader.temporaryTable(session, target, TABLE, ", datax_row serial");
        return new Plan(create, new CopyLoader(session, target.inTable(TABLE), table, encoder), queries);
    }
}
