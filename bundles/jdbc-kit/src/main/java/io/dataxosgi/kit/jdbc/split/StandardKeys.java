package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Kind;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** Keys in standard SQL. */
public class StandardKeys implements KeySupport {
    private static final Set<Kind> EXACT = Set.of(Kind.LONG, Kind.DECIMAL, Kind.DATE, Kind.DATE_TIME);

    protected final TypeMappings types;
    private final Catalog catalog;
    private final String random;

    /** Takes the SQL for a random number. */
    public StandardKeys(TypeMappings types, Catalog catalog, String random) {
        this.types = types;
        this.catalog = catalog;
        this.random = random;
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException {
        // Text may sort by other rules than it compares by, as with Oracle's NLS_SORT and NLS_COMP.
        boolean exact = EXACT.contains(types.kind(type));
        String literal = boundaryLiteral(session, type);
        long rows = catalog.estimatedRows(session, table);
        return new SplitKey(key, boundary(key, type), literal, key + " IS NULL", random, rows, this::sample, exact);
    }

    /** As {@link SplitKey#boundary}. The start of a long text is enough. */
    protected String boundary(String key, Column type) {
        return key;
    }

    /** As {@link SplitKey#literal}. */
    protected String boundaryLiteral(Session session, Column type) throws SQLException {
        Optional<String> literal = literal("k", type);
        return switch (types.kind(type)) {
            case BOOLEAN, FLOAT, DOUBLE -> "k";
            default ->
                literal.orElseThrow(() ->
                        new SQLException(session.connector().product() + " has no order for the type " + type.type()));
        };
    }

    /** As {@link SplitKey#sampling}. It is asked only where the catalog estimates the rows. */
    protected Selection sample(Selection rows, double fraction) {
        return rows.and(random + " < " + fraction);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        String text = "CAST(" + column + " AS VARCHAR(40)) || ''''";
        return Optional.ofNullable(
                switch (types.kind(type)) {
                    case LONG, DECIMAL -> column;
                    case TEXT ->
                        type.type().contains("char") ? "'''' || REPLACE(" + column + ", '''', '''''') || ''''" : null;
                    case DATE -> "'DATE ''' || " + text;
                    case TIME -> "'TIME ''' || " + text;
                    case DATE_TIME, INSTANT -> "'TIMESTAMP ''' || " + text;
                    default -> null;
                });
    }
}
