package io.dataxosgi.kit.format.column;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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

    /** The columns as the job declares them, with what their values have shown. */
    public List<Schema.Column> describe(List<DeclaredColumn> columns) {
        List<Schema.Column> described = new ArrayList<>();
        for (DeclaredColumn declared : columns) {
            Schema.Column column = declared.described();
            Kind seen = kinds.getOrDefault(described.size(), Kind.NULL);
            boolean open = column.kind() == Kind.DATE_TIME && column.type().isEmpty() && seen != Kind.NULL;
            String type = seen == Kind.INSTANT ? "" : LOCAL;
            described.add(open ? new Schema.Column(column.name(), seen, 0, -1, true, type) : column);
        }
        return described;
    }
}
