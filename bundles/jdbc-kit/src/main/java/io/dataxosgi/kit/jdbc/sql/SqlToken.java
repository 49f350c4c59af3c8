package io.dataxosgi.kit.jdbc.sql;

import java.util.stream.Stream;

/**
 * One piece of a statement.
 *
 * @param value without quotes and escapes
 * @param start where it stands in the statement, up to {@code end}
 */
public record SqlToken(Type type, String value, int start, int end) {
    /** What it is. A {@code BODY} is a text in dollar quotes, and a {@code NAME} has quotes too. */
    public enum Type {
        WORD,
        NAME,
        TEXT,
        BODY,
        NUMBER,
        SYMBOL,
        END
    }

    /** Whether it is one of some keywords or symbols. */
    public boolean is(String... choices) {
        return (type == Type.WORD || type == Type.SYMBOL) && Stream.of(choices).anyMatch(value::equalsIgnoreCase);
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.NAME;
    }
}
