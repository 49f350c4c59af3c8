package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.StandardKeys;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Optional;

/** Spells keys so that no language of a session changes them, and their indexes serve. */
final class SqlserverKeys extends StandardKeys {
    SqlserverKeys(TypeMappings types, Catalog catalog) {
        super(types, catalog, "NEWID()");
    }

    @Override
    protected String boundary(String key, Column type) {
        return isText(type) ? "LEFT(" + key + ", 64)" : key;
    }

    /** Against a Unicode constant, the index of any other text would be of no use. */
    @Override
    protected String boundaryLiteral(Session session, Column type) throws SQLException {
        String literal = super.boundaryLiteral(session, type);
        return isText(type) && !type.type().startsWith("n") ? literal.replace("N''", "''") : literal;
    }

    @Override
    protected Selection sample(Selection rows, double fraction) {
        return rows.from(rows.table() + " TABLESAMPLE ("
                + BigDecimal.valueOf(100 * fraction).toPlainString() + " PERCENT)");
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (types.kind(type)) {
                    case LONG, DECIMAL -> column;
                    // A backslash at the end of a line would join it to the next.
                    case TEXT ->
                        SqlserverTypes.isGuid(type) || type.type().contains("char")
                                ? "('N''' + REPLACE(REPLACE(CAST(" + column
                                        + " AS nvarchar(4000)), '''', ''''''), '\\', '\\'' + N''') + '''')"
                                : null;
                    case BYTES ->
                        type.type().matches("(var)?binary|timestamp")
                                ? "CONVERT(varchar(8000), CAST(" + column + " AS varbinary(2000)), 1)"
                                : null;
                    case DATE, TIME, INSTANT, DATE_TIME ->
                        SqlserverTypes.isCoarse(type)
                                ? "('CAST(CAST(''' + " + watermark(column, type)
                                        + " + ''' AS datetime2(7)) AS datetime)')"
                                : "('''' + " + watermark(column, type) + " + '''')";
                    default -> null;
                });
    }

    @Override
    public String watermark(String value, Column type) {
        return switch (types.kind(type)) {
            case DATE, TIME -> "CAST(" + value + " AS varchar(40))";
            case DATE_TIME -> "CAST(CAST(" + value + " AS datetime2(7)) AS varchar(40))";
            case INSTANT -> "REPLACE(REPLACE(CAST(" + value + " AS varchar(40)), ' +', '+'), ' -', '-')";
            default -> value;
        };
    }

    @Override
    public String constant(String text, Column type, Context context) {
        return SqlserverTypes.constant(text, type, context::instantOf);
    }

    private boolean isText(Column type) {
        return types.kind(type) == Kind.TEXT && !SqlserverTypes.isGuid(type);
    }
}
