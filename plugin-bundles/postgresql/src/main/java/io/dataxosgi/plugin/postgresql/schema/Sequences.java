package io.dataxosgi.plugin.postgresql.schema;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A database's sequences, with their positions. */
final class Sequences {
    private static final String QUERY = """
            SELECT 'pg_class' AS class, c.oid AS id, nspname, relname AS name, c.oid::regclass AS quoted,
              format('%L::regclass', c.oid::regclass) AS literal, format_type(seqtypid, NULL) AS type,
              seqstart, seqincrement, seqmin, seqmax, seqcache, seqcycle, has_sequence_privilege(c.oid, 'SELECT') AND has_schema_privilege(n.oid, 'USAGE') AS readable,
              refobjid AS rel, quote_ident(attname) AS owner, refobjid::regclass AS "table", deptype = 'i' AS identity,
              relname = (SELECT relname FROM pg_class WHERE oid = refobjid) || '_' || attname || '_seq' AS usual
            FROM pg_sequence JOIN pg_class c ON c.oid = seqrelid JOIN pg_namespace n ON n.oid = relnamespace
              LEFT JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = c.oid AND refclassid = classid AND deptype IN ('a', 'i')
              LEFT JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
            WHERE OF_USER ORDER BY c.oid""";

    private final List<CatalogRow> all;
    private final Map<String, CatalogRow> byUse = new HashMap<>();
    private final Map<String, CatalogRow> positions = new HashMap<>();

    Sequences(Session session) throws SQLException {
        all = CatalogRow.all(session, QUERY);
        all.forEach(sequence -> byUse.put(
                sequence.is("identity")
                        ? sequence.get("rel") + sequence.get("owner")
                        : "nextval(" + sequence.get("literal") + ")",
                sequence));
    }

    /** One by one and outside a transaction, which would run out of locks. */
    void readPositions(Session session) throws SQLException {
        for (CatalogRow sequence : all) {
            if (sequence.is("readable")) {
                positions.put(
                        sequence.key(),
                        CatalogRow.all(session, "SELECT last_value, is_called FROM " + sequence.get("quoted"))
                                .get(0));
            }
        }
    }

    List<CatalogRow> all() {
        return all;
    }

    /** The one that numbers a column. */
    Optional<CatalogRow> of(CatalogRow column) {
        return Optional.ofNullable(
                byUse.get(column.has("identity") ? column.get("rel") + column.get("name") : column.get("value")));
    }

    /** The number that it would give. */
    BigInteger next(CatalogRow sequence) {
        CatalogRow position = positions.get(sequence.key());
        return position == null
                ? new BigInteger(sequence.get("seqstart"))
                : new BigInteger(position.get("last_value"))
                        .add(new BigInteger(position.is("is_called") ? sequence.get("seqincrement") : "0"));
    }

    static String options(CatalogRow sequence) {
        return "START WITH %s INCREMENT BY %s MINVALUE %s MAXVALUE %s CACHE %s%s"
                .formatted(
                        sequence.get("seqstart"),
                        sequence.get("seqincrement"),
                        sequence.get("seqmin"),
                        sequence.get("seqmax"),
                        sequence.get("seqcache"),
                        sequence.is("seqcycle") ? " CYCLE" : "");
    }

    /** Its options for another dialect, whose own limits may be a little narrower. */
    String description(CatalogRow sequence) {
        BigInteger next =
                next(sequence).max(new BigInteger(sequence.get("seqmin"))).min(new BigInteger(sequence.get("seqmax")));
        return ("INCREMENT BY " + sequence.get("seqincrement") + " MINVALUE " + sequence.get("seqmin") + " MAXVALUE "
                                + sequence.get("seqmax"))
                        .replaceAll(" M..VALUE -?922337203685477580[78]", "")
                + " START WITH " + next + (sequence.is("seqcycle") ? " CYCLE" : "");
    }

    Definition position(CatalogRow sequence) {
        CatalogRow position = positions.get(sequence.key());
        ObjectName name = new ObjectName(sequence.get("nspname"), "position of " + sequence.get("name"));
        if (position == null) {
            return new Definition("rules", name, Stage.OTHERS, List.of())
                    .blockedBy("the user may not read it; grant SELECT on that sequence");
        }
        return new Definition(
                Definition.SETTING,
                name,
                Stage.OTHERS,
                "SELECT setval(%s, %s, %s)"
                        .formatted(reference(sequence), position.get("last_value"), position.is("is_called")));
    }

    /** An identity's sequence is named after its table, which may get another name. */
    private static String reference(CatalogRow sequence) {
        String table = "'" + sequence.get("table").replace("'", "''") + "'::regclass::text";
        String column = "'" + TableNames.unqualified(sequence.get("owner")).replace("'", "''") + "'";
        return sequence.is("identity")
                ? "pg_get_serial_sequence(" + table + ", " + column + ")::regclass"
                : sequence.get("literal");
    }

    /** The rows may have numbers that the sequence gave after its position was read, or never did. */
    Optional<String> advance(CatalogRow sequence, CatalogRow column) {
        if (sequence.is("seqcycle") || !column.get("type").matches("smallint|integer|bigint")) {
            return Optional.empty();
        }
        boolean rises = !sequence.get("seqincrement").startsWith("-");
        String end = (rises ? "max(" : "min(") + column.get("name") + ")";
        return Optional.of(
                "SELECT setval(%s, %s) FROM %s HAVING %s BETWEEN %s AND %s AND %s %s coalesce(pg_sequence_last_value(%s), %s)"
                        .formatted(
                                reference(sequence),
                                end,
                                column.get("table"),
                                end,
                                sequence.get("seqmin"),
                                sequence.get("seqmax"),
                                end,
                                rises ? ">=" : "<=",
                                reference(sequence),
                                next(sequence)));
    }
}
