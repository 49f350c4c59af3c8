package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Gives each index and constraint its own name, or a like one if that is taken or too long. */
public final class NameAllocator {
    private final SchemaDdl ddl;
    private final Omissions omissions;
    private final Set<List<String>> taken = new HashSet<>();

    public NameAllocator(SchemaDdl ddl, Omissions omissions) {
        this.ddl = ddl;
        this.omissions = omissions;
    }

    /** Keeps a name from all that share a schema's names. Case is ignored, as some servers do. */
    public void reserve(ObjectName name) {
        taken.add(List.of(name.schema(), "", name.name().toLowerCase(Locale.ROOT)));
    }

    /** Takes the source's name, or if that is empty makes one of the table's and an ending. */
    String allocate(String kind, ObjectName table, String given, String ending) {
        String wanted = given.isEmpty() ? table.name() + "_" + ending : given;
        String name = wanted;
        for (int attempt = 0; !ddl.keeps(name) || !claim(kind, table, name); attempt++) {
            String stem = wanted.startsWith(table.name()) || !ddl.keeps(wanted) ? wanted : table.name() + "_" + wanted;
            name = shortened(stem, attempt == 0 ? "" : "_" + (attempt + 1));
        }
        if (!given.isEmpty() && !name.equals(given)) {
            omissions.remark(kind + " " + given + " of " + table + " is named " + name);
        }
        return name;
    }

    private boolean claim(String kind, ObjectName table, String name) {
        return taken.add(
                List.of(table.schema(), ddl.sharesNames(kind) ? "" : table.name(), name.toLowerCase(Locale.ROOT)));
    }

    private String shortened(String stem, String ending) {
        String start = stem;
        while (!ddl.keeps(start + ending)) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
        }
        return start + ending;
    }
}
