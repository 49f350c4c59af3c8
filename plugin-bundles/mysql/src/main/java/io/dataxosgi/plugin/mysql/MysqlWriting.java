package io.dataxosgi.plugin.mysql;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes by LOAD DATA where it can, and takes keys with ON DUPLICATE KEY. */
final class MysqlWriting extends WriteSupport {

    /** Counts the taken keys: the driver tells nothing of a batch, and the server counts a row that stays as found. */
    private static final String KEPT = "@datax_kept";

    static final String OTHER_KEY = "a unique key is taken that writeMode does not name";
    static final String OTHER_SPELLING =
            "the key is taken in another case or spelling: give its column a binary collation";

    MysqlWriting(Catalog catalog) {
        super(catalog, WriteMode.Action.values());
    }

    /** {@code INSERT IGNORE} would also cut values and pass over bad rows in silence. */
    @Override
    public String insert(Session session, InsertTarget target, String value) {
        String into = " INTO " + target.withColumns() + " " + target.values(value);
        String upsert = "INSERT" + into + " ON DUPLICATE KEY UPDATE " + insistingOnSpelling(target);
        return switch (target.mode().action()) {
            case INSERT -> "INSERT" + into;
            case IGNORE -> upsert + keeping(target);
            case REPLACE -> "REPLACE" + into;
            case UPDATE ->
                target.names().stream()
                        .map(name -> name + " = VALUES(" + name + ")")
                        .collect(joining(", ", upsert + insistingOnKey(target), ""));
        };
    }

    @Override
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        Optional<RowLoader> load = target.mode().isUpsert()
                        || MysqlServerCatalog.compatibleProduct(session).isPresent()
                ? Optional.empty()
                : LoadData.ifAllowed(session, target, encoder);
        return load.or(() -> Optional.of(new ManyRowInserts(session, this, target, encoder)));
    }

    /** The server takes any unique key, whatever the mode names. */
    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        Map<String, Boolean> written = new HashMap<>();
        for (List<String> part : session.query(
                "SHOW INDEX FROM " + target.table() + " WHERE Non_unique = 0 AND Key_name <> 'PRIMARY'",
                row -> List.of(row.getString("Key_name"), String.valueOf(row.getString("Column_name"))))) {
            written.merge(part.get(0), target.writes(part.get(1)), Boolean::logicalAnd);
        }
        return written.containsValue(true);
    }

    /** No trigger can drop a row, and an update that changes nothing has still been taken. */
    @Override
    public SkipCounter skipCounter(Session session, InsertTarget target) {
        if (target.mode().action() != WriteMode.Action.IGNORE) {
            return SkipCounter.NONE;
        }
        return writing -> {
            session.execute("SET " + KEPT + " = 0");
            writing.run();
            return session.number("SELECT " + KEPT);
        };
    }

    /** The assignment by which {@code insert ignore} leaves a row as it is. An integer best survives the IF. */
    private static String keeping(InsertTarget target) {
        List<Column> columns = target.columns();
        Column sturdy = columns.stream()
                .filter(column -> column.type().matches("(tiny|small|medium|big)?int\\b.*|(var)?char"))
                .findFirst()
                .orElse(columns.get(0));
        String name = target.names().get(columns.indexOf(sturdy));
        return name + " = IF(" + KEPT + " := " + KEPT + " + 1, " + name + ", " + name + ")";
    }

    /**
     * The server updates the row that has any of the new row's unique keys. If the mode names one, this first assignment
     * fails for a row that was found by another, as text is no number in strict mode.
     */
    private static String insistingOnKey(InsertTarget target) {
        List<String> key = target.mode().key();
        if (key.isEmpty() || !target.names().containsAll(key)) {
            return "";
        }
        String same =
                key.stream().map(name -> name + " <=> VALUES(" + name + ")").collect(joining(" AND "));
        return insisting(key.get(0), same, OTHER_KEY);
    }

    /** The first assignments fail for a row that only the collation takes for the one with the source's key. */
    private static String insistingOnSpelling(InsertTarget target) {
        String same = "(%1$s <=> VALUES(%1$s)) = (HEX(%1$s) <=> HEX(VALUES(%1$s)))";
        return target.exact().stream()
                .map(name -> insisting(name, same.formatted(name), OTHER_SPELLING))
                .collect(joining());
    }

    private static String insisting(String name, String condition, String complaint) {
        return name + " = IF(IF(" + condition + ", '1', '" + complaint + "') + 0e0, " + name + ", NULL), ";
    }
}
