package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.schema.Definition;
import io.dataxosgi.kit.jdbc.schema.Mentions;
import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.schema.SchemaReader;
import io.dataxosgi.kit.jdbc.schema.Site;
import io.dataxosgi.kit.jdbc.schema.Stage;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a file's objects as their authors wrote them. */
final class SqliteSchemas implements SchemaReader {
    /** A virtual table keeps its rows in others, which are no tables of the user's. */
    private static final String OBJECTS = """
            SELECT coalesce(nullif(kind.type, 'table'), own.type), own.name, coalesce(whole.name, own.tbl_name), own.sql, coalesce(whole.type, 'table')
            FROM sqlite_master own
              LEFT JOIN pragma_table_list kind ON kind.schema = 'main' AND kind.name = own.name AND own.type = 'table'
              LEFT JOIN sqlite_master whole ON whole.name = own.tbl_name COLLATE NOCASE AND whole.type IN ('table', 'view')
            WHERE own.sql IS NOT NULL AND substr(own.name, 1, 7) <> 'sqlite_' AND kind.type IS NOT 'shadow' ORDER BY own.rowid""";

    @Override
    public Site site(Session session) throws SQLException {
        String file = session.texts("SELECT file FROM pragma_database_list WHERE name = 'main'")
                .get(0);
        return new Site(SqliteConnector.PRODUCT, SqlFamily.SQLITE, "file:" + file, "", "", true);
    }

    @Override
    public List<Definition> definitions(Session session) throws SQLException {
        Map<String, String> numbers = session.texts("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
                        .isEmpty()
                ? Map.of()
                : session.pairs("SELECT name, seq + 1 FROM sqlite_sequence");
        List<Definition> all = new ArrayList<>();
        for (List<@Nullable String> row : session.connection().rows(OBJECTS, 5)) {
            String kind = String.valueOf(row.get(0));
            ObjectName name = new ObjectName("", String.valueOf(row.get(1)));
            String sql = String.valueOf(row.get(3));
            String removal =
                    "DROP " + (kind.equals("view") ? "VIEW" : "TABLE") + " IF EXISTS " + name.sql(session.syntax());
            switch (kind) {
                case "table" -> {
                    Definition table = new Definition(kind, name, Stage.TABLES, sql)
                            .removedBy(removal)
                            .holding(session.number("SELECT count(*) FROM " + name.sql(session.syntax())));
                    all.add(
                            numbers.containsKey(name.name())
                                    ? table.describedBy(sql + "\nAUTO_INCREMENT=" + numbers.get(name.name()))
                                    : table);
                    addForeignKeys(session, table, all);
                }
                case "virtual" ->
                    all.add(new Definition("virtual table", name, Stage.TABLES, List.of())
                            .removedBy(removal)
                            .blockedBy("its module keeps its rows"));
                case "view" -> all.add(new Definition(kind, name, Stage.OTHERS, sql).removedBy(removal));
                default ->
                    all.add(new Definition(kind, name, kind.equals("index") ? Stage.INDEXES : Stage.OTHERS, sql)
                            .partOf(Definition.idOf(
                                    String.valueOf(row.get(4)), name.sibling(String.valueOf(row.get(2))))));
            }
        }
        for (String pragma : List.of("user_version", "application_id")) {
            long value = session.number("PRAGMA " + pragma);
            if (value != 0) {
                all.add(new Definition(
                        Definition.SETTING,
                        new ObjectName("", pragma),
                        Stage.OTHERS,
                        "PRAGMA " + pragma + " = " + value));
            }
        }
        return Mentions.linked(SqlFamily.SQLITE, all);
    }

    /** They are part of the table's own statement, so their steps only look for rows without a parent. */
    private static void addForeignKeys(Session session, Definition table, List<Definition> all) throws SQLException {
        List<String> parents = session.texts("""
                SELECT coalesce((SELECT name FROM sqlite_master WHERE type = 'table' AND name = k."table" COLLATE NOCASE), k."table")
                FROM pragma_foreign_key_list(?) k WHERE seq = 0 ORDER BY id DESC""", table.name().name());
        for (int index = 0; index < parents.size(); index++) {
            all.add(new Definition(
                            Definition.FOREIGN_KEY,
                            new ObjectName("", "#" + (index + 1)),
                            Stage.FOREIGN_KEYS,
                            List.of())
                    .partOf(table.id())
                    .needing(List.of(Definition.idOf(Definition.TABLE, new ObjectName("", parents.get(index))))));
        }
    }
}
