package io.dataxosgi.kit.format.column;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whether the first values of each {@code date} column have an offset. With that, a job that needs a time zone is refused
 * before it writes, and a created table keeps instants.
 */
public final class DateForms {
    /** The type of a column whose values are known to have no offset. */
    static final String LOCAL = "datetime";

    private static final Pattern ISO =
            Pattern.compile("\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?(?:[ T]\\d\\d?:[\\d:.,]+( ?(?:Z|[-+][\\d:]+))?)?");

    /** Has {@code NULL} for a column with both forms. */
    private final Map<Integer, Kind> kinds = new HashMap<>();

    public void see(int column, String text) {
        Matcher date = ISO.matcher(text);
        if (date.matches()) {
            Kind kind = date.group(1) == null ? Kind.DATE_TIME : Kind.INSTANT;
            kinds.merge(column, kind, (one, other) -> one == other ? one : Kind.NULL);
        }
    }

    public Schema.Column refine(int column, Schema.Column declared) {
        Kind seen = kinds.getOrDefault(column, Kind.NULL);
        return declared.kind() == Kind.DATE_TIME && declared.type().isEmpty() && seen != Kind.NULL
                ? new Schema.Column(
                        declared.name(),
                        seen,
                        declared.size(),
                        declared.scale(),
                        true,
                        seen == Kind.INSTANT ? "" : LOCAL)
                : declared;
    }
}
