package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.spi.row.Kind;
import java.util.Optional;

/**
 * An expression in the target's SQL.
 *
 * @param constant its value as text, if it is a constant other than null
 */
record Term(String sql, Kind kind, Optional<String> constant) {
    static final Term NULL = new Term("NULL", Kind.NULL);

    Term(String sql, Kind kind) {
        this(sql, kind, Optional.empty());
    }

    static Term truth(boolean value) {
        return new Term(value ? "TRUE" : "FALSE", Kind.BOOLEAN, Optional.of(value ? "1" : "0"));
    }

    static Term number(String digits) {
        return new Term(
                digits.startsWith("-") ? "(" + digits + ")" : digits,
                digits.matches("-?\\d+") ? Kind.LONG : Kind.DECIMAL,
                Optional.of(digits));
    }

    static boolean isNumber(Kind kind) {
        return kind == Kind.LONG || kind == Kind.DECIMAL || kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    static boolean isTemporal(Kind kind) {
        return kind == Kind.DATE || kind == Kind.TIME || kind == Kind.DATE_TIME || kind == Kind.INSTANT;
    }
}
