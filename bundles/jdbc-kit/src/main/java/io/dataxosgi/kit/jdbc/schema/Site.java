package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import java.util.Locale;

/**
 * The database that a session is in.
 *
 * @param product two of one product take each other's DDL as it is
 * @param identity equal for two sessions in the same database, whatever their URLs
 * @param database the name that may stand before a table's, if it has no schemas; else empty
 * @param currentSchema empty if it has no schemas
 * @param ignoresCase whether names of tables are equal that differ only in case
 */
public record Site(
        String product, SqlFamily family, String identity, String database, String currentSchema, boolean ignoresCase) {
    public boolean hasSchemas() {
        return !currentSchema.isEmpty();
    }

    /** The form in which it compares a name. */
    public String folded(String name) {
        return ignoresCase ? name.toLowerCase(Locale.ROOT) : name;
    }
}
