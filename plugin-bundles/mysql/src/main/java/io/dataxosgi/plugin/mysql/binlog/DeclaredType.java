package io.dataxosgi.plugin.mysql.binlog;

import io.dataxosgi.kit.jdbc.changes.TableFacts;

/**
 * A column's type as the catalog has it, which says what the log leaves open.
 *
 * @param charset {@code binary} if it has none
 * @param spelling such as {@code int(10) unsigned}. That of a generated column ends in a digest of its expression
 */
record DeclaredType(String charset, boolean nullable, String spelling) {
    static DeclaredType of(TableFacts.Column column) {
        String[] parts = column.type().split(" ", 3);
        return new DeclaredType(parts[0], parts[1].equals("null"), parts[2]);
    }

    /** As {@link TableFacts.Column#type}. */
    String text() {
        return charset + (nullable ? " null " : " required ") + spelling;
    }

    String base() {
        return spelling.replaceFirst("(?s)\\W.*", "");
    }

    boolean isUnsigned() {
        return spelling.matches("\\w+(\\([\\d,]+\\))? unsigned.*");
    }

    boolean hasRulesOf(DeclaredType other) {
        return charset.equals(other.charset) && nullable == other.nullable;
    }
}
