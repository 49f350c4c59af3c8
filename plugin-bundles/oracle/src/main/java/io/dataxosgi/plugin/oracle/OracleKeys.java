package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.split.StandardKeys;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/** Spells keys so that no language of a session changes them. */
class OracleKeys extends StandardKeys {

    private static final String SECONDS = "YYYY-MM-DD HH24:MI:SS";
    private static final DateTimeFormatter NANOSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    OracleKeys(TypeMappings types, Catalog catalog, String random) {
        super(types, catalog, random);
    }

    @Override
    protected String boundary(String key, Column type) {
        return types.kind(type) == Kind.TEXT ? "SUBSTR(" + key + ", 1, 64)" : key;
    }

    /** NaN and the infinities have no constant of this form. */
    @Override
    protected String boundaryLiteral(Session session, Column type) throws SQLException {
        Kind kind = types.kind(type);
        return kind == Kind.FLOAT || kind == Kind.DOUBLE
                ? "CASE WHEN k BETWEEN -1e125 AND 1e125 THEN k END"
                : super.boundaryLiteral(session, type);
    }

    @Override
    protected Selection sample(Selection rows, double fraction) {
        return rows.from(rows.table() + " SAMPLE ("
                + BigDecimal.valueOf(Math.max(1e-5, 100 * fraction)).toPlainString() + ")");
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (OracleMappings.isLob(type) ? Kind.NULL : types.kind(type)) {
                    // The driver spells a number the same in every language.
                    case LONG, DECIMAL -> column;
                    case TEXT -> type.type().matches("rowid|.*char.*") ? quoted(column, type) : null;
                    case BYTES -> "'HEXTORAW(''' || RAWTOHEX(" + column + ") || ''')'";
                    // Against a TIMESTAMP, the index of a DATE would be of no use.
                    case DATE_TIME ->
                        OracleMappings.isDate(type)
                                ? converted("TO_DATE", column, "S" + SECONDS)
                                : converted("TO_TIMESTAMP", column, "S" + SECONDS + ".FF9");
                    case INSTANT ->
                        "'TIMESTAMP ''' || TO_CHAR(" + column + " AT TIME ZONE 'UTC', '" + SECONDS
                                + ".FF9') || ' +00:00'''";
                    default -> null;
                });
    }

    @Override
    public String watermark(String value, Column type) {
        return switch (types.kind(type)) {
            case DATE_TIME -> "TO_CHAR(" + value + ", '" + SECONDS + (OracleMappings.isDate(type) ? "" : ".FF9") + "')";
            case INSTANT -> "TO_CHAR(" + value + " AT TIME ZONE 'UTC', '" + SECONDS + ".FF9\"Z\"')";
            default -> value;
        };
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (types.kind(type) == Kind.INSTANT) {
            return "TIMESTAMP '"
                    + NANOSECONDS.format(
                            ValueText.instant(text, context::instantOf).atOffset(ZoneOffset.UTC)) + " +00:00'";
        }
        if (types.kind(type) != Kind.DATE_TIME) {
            return "'" + text + "'";
        }
        String timestamp = "TIMESTAMP '" + NANOSECONDS.format(ValueText.local(text)) + "'";
        return OracleMappings.isDate(type) ? "CAST(" + timestamp + " AS DATE)" : timestamp;
    }

    private static String converted(String function, String column, String format) {
        return "'" + function + "(''' || TRIM(TO_CHAR(" + column + ", '" + format + "')) || ''', ''" + format + "'')'";
    }

    private static String quoted(String column, Column type) {
        return type.type().startsWith("n")
                ? "'UNISTR(''' || REPLACE(ASCIISTR(" + column + "), '''', '''''') || ''')'"
                : "'''' || REPLACE(" + column + ", '''', '''''') || ''''";
    }
}
