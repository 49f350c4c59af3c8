package io.dataxosgi.kit.jdbc.schema;

import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds what a view, a trigger or a default needs, on a server that keeps no record of that. */
public final class Mentions {
    private final SqlFamily family;
    private final Map<String, String> relations = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> routines = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private Mentions(SqlFamily family, List<Definition> all) {
        this.family = family;
        for (Definition object : all) {
            if (object.isRelation() || object.is("function")) {
                (object.isRelation() ? relations : routines).put(object.name().name(), object.id());
            }
        }
    }

    /** The objects, of which those that need nothing yet need what their statements name. */
    public static List<Definition> linked(SqlFamily family, List<Definition> all) {
        Mentions mentions = new Mentions(family, all);
        return all.stream()
                .map(object -> object.needs().isEmpty() ? object.needing(mentions.of(object)) : object)
                .toList();
    }

    private Set<String> of(Definition object) {
        Set<String> ids = new LinkedHashSet<>();
        if (object.is(Definition.TABLE) && !object.description().contains("nextval(")) {
            return ids;
        }
        SqlTokens sql = new SqlTokens(object.description(), family);
        boolean awaited = false;
        while (sql.hasNext()) {
            SqlToken token = sql.next();
            if (token.isName() && !sql.peek().is(".")) {
                Optional.ofNullable((awaited ? relations : sql.peek().is("(") ? routines : Map.<String, String>of())
                                .get(token.value()))
                        .ifPresent(ids::add);
                awaited = token.is("FROM", "JOIN", "INTO", "UPDATE", "nextval");
            }
        }
        ids.remove(object.id());
        return ids;
    }
}
