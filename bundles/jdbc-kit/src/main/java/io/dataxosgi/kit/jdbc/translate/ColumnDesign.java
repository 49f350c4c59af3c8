package io.dataxosgi.kit.jdbc.translate;

import java.util.List;

/** A column as the source declares it. Its expressions are in the source's SQL, and empty if it has none. */
final class ColumnDesign {
    final String name;
    String type = "";
    String collation = "";
    boolean required;
    String defaultValue = "";
    String generated = "";
    boolean stored;
    boolean touchedOnUpdate;
    boolean numbered;
    String comment = "";

    /** Those of an enum or a set. */
    List<String> members = List.of();

    /** The name of its enum, if that is a type. */
    String enumName = "";

    ColumnDesign(String name) {
        this.name = name;
    }

    boolean isSet() {
        return type.regionMatches(true, 0, "set(", 0, 4);
    }
}
