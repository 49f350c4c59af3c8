package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.testkit.MixedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/**
 * A kind of table. Its rows are in PostgreSQL as {@code NAME}, and in the files {@code NAME-0.csv} and {@code NAME-1.csv}.
 *
 * @param columns each a name and a type that PostgreSQL and DuckDB both know; the first is the key {@code id}
 * @param values SQL for the row with the number {@code id}; empty for {@link MixedRows}
 */
record Shape(String name, long rows, List<String> columns, String values) {
    private static final String HASH = "abs(hashint8(id * 1000 + %d)::bigint)";
    private static final String CHINESE = "订单已从华东仓库发出预计明天送达请客户保持电话畅通如有破损可在七日内申请退换感谢您的支持北京上海广州深圳杭州成都";

    /** The rows of nearly all jobs. */
    static Shape mixed(long rows) {
        return new Shape("source", rows, List.of(MixedRows.POSTGRESQL_COLUMNS.split(", ")), "");
    }

    /** Each of the others is about as large as those. */
    static Shape narrow(long mixedRows) {
        return new Shape(
                "narrow",
                4 * mixedRows,
                List.of("id bigint", "a int", "b int"),
                "id, " + hash(1) + " % 1000000, " + hash(2) + " % 100");
    }

    static Shape wide(String name, long rows, int width) {
        List<String> columns = new ArrayList<>(List.of("id bigint"));
        StringBuilder values = new StringBuilder("id");
        for (int i = 1; i < width; i++) {
            columns.add("c" + i
                    + List.of(" int", " numeric(10,2)", " varchar(20)", " date").get(i % 4));
            String value = List.of(
                            "%s %% 100000",
                            "%s %% 1000000 / 100.0", "to_hex(%s)", "date '2020-01-01' + (%s %% 2000)::int")
                    .get(i % 4);
            values.append(", ").append(value.formatted(hash(i)));
        }
        return new Shape(name, rows, columns, values.toString());
    }

    static Shape longText(long mixedRows) {
        String words =
                "(select string_agg(to_hex(abs(hashint8(id * 1000 + n)::bigint)), ' ') from generate_series(1, 200 + id % 500) n)";
        return new Shape(
                "long_text",
                mixedRows / 25,
                List.of("id bigint", "body text"),
                "id, " + words + " || ', and \"more\"'");
    }

    static Shape chinese(long mixedRows) {
        String values = IntStream.of(2, 10, 25)
                .mapToObj(length -> "substr('" + CHINESE + "', (1 + " + hash(length) + " % 20)::int, (" + length
                        + " + id % 7)::int)")
                .collect(joining(", ", "id, ", ""));
        return new Shape(
                "chinese",
                mixedRows,
                List.of("id bigint", "name varchar(20)", "address varchar(50)", "remark text"),
                values);
    }

    private static String hash(int column) {
        return HASH.formatted(column);
    }

    String definition() {
        return String.join(", ", columns);
    }

    /** The table that is to get the rows. */
    String target() {
        return name + "_target";
    }

    String file(int index) {
        return name + "-" + index + ".csv";
    }

    /** The query for one of two streams. */
    String half(int index, String list) {
        return "(select " + list + " from " + name + " where id " + (index == 0 ? "<= " : "> ") + rows / 2 + ")";
    }

    /** The columns in some notation, from the name and the type of each. */
    String list(BinaryOperator<String> notation) {
        return columns.stream()
                .map(column -> column.split(" ", 2))
                .map(parts -> notation.apply(parts[0], parts[1]))
                .collect(joining(", "));
    }

    /** DataX's word for a type. */
    static String dataxType(String type) {
        return switch (type.replaceFirst("[( ].*", "")) {
            case "bigint", "int" -> "long";
            case "numeric", "double" -> "double";
            case "date", "timestamp" -> "date";
            case "boolean" -> "boolean";
            default -> "string";
        };
    }
}
