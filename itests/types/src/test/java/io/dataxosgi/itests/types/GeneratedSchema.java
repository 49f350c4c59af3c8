package io.dataxosgi.itests.types;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random schema in words that each dialect has, and random statements of an application for it. Names are in double quotes. */
final class GeneratedSchema {
    private static final List<String> NAMES =
            List.of("order", "Mixed Case", "naïve", "名", "a.b", "it's", "key", "x-1", "select", "index");

    private enum Type {
        INT("int", "7", "-3", "0", "40"),
        BIG("bigint", "9007199254740993", "-1", "5"),
        DECIMAL("decimal(9,2)", "1.25", "-0.5", "30"),
        TEXT("varchar(12)", "'a'", "'it''s'", "''", "'北京'", "'x y'"),
        DATE("date", "'2026-01-05'", "'1999-12-31'"),
        TRUTH("boolean", "TRUE", "FALSE");

        private final String sql;
        private final String[] values;

        Type(String sql, String... values) {
            this.sql = sql;
            this.values = values;
        }
    }

    private record Column(String name, Type type) {}

    private record Table(String name, List<Column> columns, List<String> lines, List<String> indexes, int parent) {}

    private final Random random;
    private final List<Table> tables = new ArrayList<>();
    private final String action;
    private int lastId;

    GeneratedSchema(long seed) {
        random = new Random(seed);
        action = pick(List.of("CASCADE", "SET NULL", "NO ACTION"));
        for (String name : names(2 + random.nextInt(3))) {
            tables.add(table(name));
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String value(Column column) {
        return pick(List.of(column.type.values));
    }

    private List<String> names(int count) {
        List<String> all = new ArrayList<>(NAMES);
        Collections.shuffle(all, random);
        return all.stream().limit(count).map(name -> '"' + name + '"').toList();
    }

    private Table table(String name) {
        List<Column> columns = names(2 + random.nextInt(4)).stream()
                .map(column -> new Column(column, pick(List.of(Type.values()))))
                .toList();
        List<String> lines = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        List<String> indexes = new ArrayList<>();
        for (Column column : columns) {
            lines.add(column.name + " " + column.type.sql + (random.nextInt(4) == 0 ? " NOT NULL" : "")
                    + (random.nextBoolean() ? " DEFAULT " + value(column) : ""));
            switch (random.nextInt(7)) {
                case 0, 1 ->
                    constraints.add("CHECK (" + condition(column)
                            + (random.nextBoolean() ? "" : " OR " + condition(pick(columns))) + ")");
                case 2 -> constraints.add("UNIQUE (" + column.name + ", up)");
                // MySQL 9.6 skips a foreign key where a later column of its index is null, so none starts with it.
                case 3 ->
                    indexes.add(pick(List.of("", "UNIQUE ")) + "INDEX i" + tables.size() + indexes.size() + " ON "
                            + name + " (" + column.name + pick(List.of(", up)", " DESC, up)")));
                default -> {}
            }
        }
        columns.stream()
                .filter(column -> column.type == Type.INT)
                .limit(1)
                .forEach(column -> lines.add("made bigint GENERATED ALWAYS AS ("
                        + pick(List.of(
                                        "%s * 3 - 1",
                                        "coalesce(%s, 9)", "CASE WHEN %s > 0 THEN 1 ELSE 0 END", "abs(%s) %% 3"))
                                .formatted(column.name)
                        + ") STORED"));
        lines.addAll(constraints);
        return new Table(name, columns, lines, indexes, random.nextInt(tables.size() + 1));
    }

    private String condition(Column column) {
        List<String> forms = new ArrayList<>(
                List.of("%s <> %s", "%s NOT IN (%s, %s)", "%s IS NOT NULL", "NOT (%s = %s)", "coalesce(%s, %s) <> %s"));
        forms.addAll(
                switch (column.type) {
                    case TEXT ->
                        List.of("%s NOT LIKE '%% %%'", "upper(%s) <> 'A'", "trim(%s) <> ''", "substr(%s, 1, 1) <> 'i'");
                    case INT, DECIMAL ->
                        List.of("%s * 2 + 1 < 50", "%s BETWEEN -1 AND 35", "abs(%s) > 0.5", "-%s <= 0");
                    default -> List.of("%s >= %s");
                });
        return pick(forms).formatted(column.name, value(column), value(column));
    }

    /** Takes what follows the name of a numbered key. */
    List<String> definitions(String numberedKey) {
        List<String> all = new ArrayList<>();
        for (Table table : tables) {
            all.add("CREATE TABLE " + table.name + " (id " + numberedKey + ", up int, " + String.join(", ", table.lines)
                    + ", FOREIGN KEY (up) REFERENCES " + tables.get(table.parent).name + " (id) ON DELETE " + action
                    + ")");
            table.indexes.forEach(index -> all.add("CREATE " + index));
        }
        return all;
    }

    List<String> tables() {
        return tables.stream().map(Table::name).toList();
    }

    /** Many are refused. No row refers to itself, which the databases judge in different ways. */
    String statement() {
        Table table = pick(tables);
        int earlier = 1 + random.nextInt(lastId + 1);
        if (random.nextInt(8) == 0) {
            return "DELETE FROM " + table.name + " WHERE id = " + earlier;
        }
        List<Column> given =
                table.columns.stream().filter(column -> random.nextInt(4) > 0).toList();
        return "INSERT INTO " + table.name + " (id, up"
                + given.stream().map(column -> ", " + column.name).collect(joining()) + ") VALUES ("
                + ++lastId + ", " + (random.nextBoolean() || earlier == lastId ? "NULL" : earlier)
                + given.stream()
                        .map(column -> ", " + (random.nextInt(8) == 0 ? "NULL" : value(column)))
                        .collect(joining())
                + ")";
    }
}
