package io.dataxosgi.kit.jdbc.schema;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.util.List;
import java.util.stream.Stream;

/**
 * The name of a table or another object, without quotes.
 *
 * @param schema empty in a database that has none
 * @param name that of a routine ends with its arguments in parentheses, if they tell it from others
 */
public record ObjectName(String schema, String name) {
    /** Of the parts of a qualified name. */
    public static ObjectName of(List<String> parts) {
        return new ObjectName(parts.size() > 1 ? parts.get(parts.size() - 2) : "", parts.get(parts.size() - 1));
    }

    public String sql(Syntax syntax) {
        return (schema.isEmpty() ? "" : syntax.quote(schema) + ".") + syntax.quote(name);
    }

    /** Another in the same schema. */
    public ObjectName sibling(String other) {
        return new ObjectName(schema, other);
    }

    /** Without arguments. */
    public String bare() {
        return name.endsWith(")") ? name.replaceFirst("(?s)\\(.*", "") : name;
    }

    @Override
    public String toString() {
        return Stream.of(schema, name)
                .filter(part -> !part.isEmpty())
                .map(part -> part.contains(".") && !part.contains("(") ? '"' + part + '"' : part)
                .collect(joining("."));
    }
}
