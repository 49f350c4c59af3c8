package io.dataxosgi.itests.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value is the same whether it has come by the first copy or by the stream. */
class MirroredValuesTest extends Mirrors {
    private static final List<List<String>> OF_POSTGRESQL = List.of(
            List.of("bool", "true", "false"),
            List.of("int2", "-32768"),
            List.of("int8", "9223372036854775807"),
            List.of("float4", "0.1", "'NaN'", "'-Infinity'"),
            List.of("float8", "1e-300", "0.30000000000000004"),
            List.of("numeric", "1.500", "'NaN'", "1e40"),
            List.of("money", "-12.5"),
            List.of("char(3)", "'a'"),
            List.of("text", "E'北\\t\\\\N 😀'", "''"),
            List.of("bytea", "'\\x00ff'", "''"),
            List.of("date", "'infinity'", "'0044-03-15 BC'", "'2024-02-29'"),
            List.of("time", "'24:00'", "'01:02:03.000004'"),
            List.of("timetz", "'01:02+05:30'"),
            List.of("timestamp", "'-infinity'", "'1582-10-10 01:02:03.5'"),
            List.of("timestamptz", "'1800-01-01 00:00+01'", "'2024-10-27 02:30:00.000001+02'"),
            List.of("interval", "'-1 year 2 days 3.5 s'"),
            List.of("uuid", "gen_random_uuid()"),
            List.of("json", "'{\"a\":  1.0}'"),
            List.of("jsonb", "'[1e2, null]'"),
            List.of("int[]", "'{{1,NULL},{3,4}}'", "'{}'"),
            List.of("text[]", "'{\"a b\",\"NULL\"}'"),
            List.of("bit(1)", "B'1'"),
            List.of("bit(3)", "B'010'"),
            List.of("varbit", "B'1'"),
            List.of("inet", "'10.0.0.1/8'"),
            List.of("point", "'(1.5,2)'"),
            List.of("int4range", "'[1,5)'"),
            List.of("xml", "'<a/>'"),
            List.of("mood", "'ok'"),
            List.of("price", "1.5"),
            List.of("pair", "'(1,)'", "'(,)'"));
    private static final List<List<String>> OF_MYSQL = List.of(
            List.of("year", "0", "2155"),
            List.of("tinyint", "-128"),
            List.of("tinyint unsigned", "255"),
            List.of("mediumint", "-8388608"),
            List.of("int unsigned", "4294967295"),
            List.of("bigint", "-9223372036854775808"),
            List.of("bigint unsigned", "18446744073709551615", "1"),
            List.of("float", "0.1", "16777216"),
            List.of("double", "1e-300", "-0.1"),
            List.of("decimal(65,30)", "-0.000000000000000000000000000001", "12345678901234567890123456789012345.5"),
            List.of("decimal(5,0)", "0", "-99999"),
            List.of("decimal(4,4)", "-0.5", "0"),
            List.of("decimal(18,9)", "100000000.000000001"),
            List.of("bit(1)", "1", "0"),
            List.of("bit(10)", "b'1000000001'"),
            List.of("bit(64)", "1"),
            List.of("binary(4)", "x'0100'", "''"),
            List.of("varbinary(300)", "x'000100'"),
            List.of("mediumblob", "REPEAT(x'ff', 70000)"),
            List.of("char(100)", "'😀 a  '"),
            List.of("varchar(5) CHARACTER SET latin1", "'é€'", "_latin1 x'81'"),
            List.of("varchar(9) CHARACTER SET gbk", "'北a风·—'"),
            List.of("text CHARACTER SET utf16", "'a😀'"),
            List.of("char(3) CHARACTER SET sjis", "'ｱ亜'"),
            List.of("enum('a', 'é') CHARACTER SET latin1", "'é'"),
            List.of("set('x', 'y', 'z')", "'x,z'", "''"),
            List.of("enum('p', 'q')", "'p'"),
            List.of("date", "'0000-00-00'", "'9999-12-31'"),
            List.of("time", "'-838:59:59'", "'01:02:03'"),
            List.of("time(1)", "'-00:00:00.1'", "'-01:00:01.9'"),
            List.of("time(3)", "'-00:00:01.001'", "'23:59:59.999'"),
            List.of("time(6)", "'-12:00:00.000001'", "'100:00:00.5'"),
            List.of("datetime", "'0000-00-00 00:00:00'", "'1000-01-01 23:59:59'"),
            List.of("datetime(5)", "'2024-03-31 02:30:00.12345'"),
            List.of("timestamp(2) NULL", "'0000-00-00 00:00:00'", "'2038-01-19 03:14:07.99'"),
            List.of("geometry", "POINT(1, 2)"),
            List.of(
                    "json",
                    "'{\"b\": [1, -70000, 5000000000, 18446744073709551615, 1.5, 100.0, 1e15, 1e14, 1e-15, 1e-16, 1.2345678901234567e16, 2e23, true, null], \"aa\": {\"é\\\\n\\\\u0001\\\\\"/\": {}}}'",
                    "JSON_ARRAY(1.50, -0.5, DATE '2024-01-02', TIME '-01:02:03.4', TIMESTAMP '2024-01-02 03:04:05.6')",
                    "JSON_ARRAY(REPEAT('x', 70000), 70000, 1)",
                    "'\"a\"'",
                    "'null'"),
            List.of("int INVISIBLE", "5"));
    private static final List<List<String>> OF_MARIADB = List.of(
            List.of("uuid", "'123e4567-e89b-12d3-a456-426614174000'", "'00000000-0000-4000-8000-000000000000'"),
            List.of("inet4", "'10.0.0.0'"),
            List.of("inet6", "'2001:db8::1:0:0:1'", "'::ffff:1.2.3.4'", "'1:0:2:3:4:5:6:7'", "'::1'", "'::'"));

    @ParameterizedTest
    @CsvSource({
        "postgresql,postgresql",
        "mariadb,mariadb",
        "mysql,mysql",
        "mariadb,sqlite",
        "mysql,sqlite",
        "postgresql,sqlite"
    })
    void inEveryTypeAndAlsoAsAllThatTellsARow(String from, String to) throws Exception {
        boolean postgresql = from.equals("postgresql");
        List<List<String>> types = new ArrayList<>(postgresql ? OF_POSTGRESQL : OF_MYSQL);
        types.addAll(from.equals("mariadb") ? OF_MARIADB : List.of());
        if (postgresql && !to.equals(from)) {
            // SQLite has no such number.
            types.replaceAll(type ->
                    type.stream().filter(value -> !value.equals("'NaN'")).toList());
        }
        Database source = postgresql
                ? create(
                        from,
                        "CREATE TYPE mood AS ENUM ('ok')",
                        "CREATE DOMAIN price AS numeric(5,2)",
                        "CREATE TYPE pair AS (a int, b text)")
                : create(from, "SET time_zone = '+03:00'");
        List<String> names =
                IntStream.range(0, types.size()).mapToObj(at -> "c" + at).toList();
        source.execute(IntStream.range(0, types.size())
                .mapToObj(at -> names.get(at) + " " + types.get(at).get(0))
                .collect(joining(
                        ", ",
                        "CREATE TABLE t (id int, streamed int, twice int GENERATED ALWAYS AS (id * 2) STORED, ",
                        ")")));
        source.execute(postgresql ? "ALTER TABLE t REPLICA IDENTITY FULL" : "DO 1");
        String rows = IntStream.rangeClosed(1, 6)
                .mapToObj(id -> types.stream()
                        .map(type -> id < type.size() ? type.get(id) : "NULL")
                        .collect(joining(", ", "(" + id + ", 0, ", ")")))
                .collect(joining(", "));
        source.execute("INSERT INTO t (id, streamed, " + String.join(", ", names) + ") VALUES " + rows);
        Mirror mirror = new Mirror(source, create(to));
        mirror.ofWriter.put("allowOmissions", true);
        mirror.run().assertSucceeded();
        String all = "SELECT id, twice, "
                + names.stream()
                        .map(name -> to.equals("sqlite")
                                ? "quote(" + name + ")"
                                : to.equals("postgresql") ? name : "hex(" + name + ")")
                        .collect(joining(", "))
                + " FROM t ORDER BY id";
        List<String> copied = mirror.target.query(all);

        source.execute("UPDATE t SET streamed = 1");
        assertThat(mirror.run().assertSucceeded().totals().recordsWritten()).isEqualTo(6);

        assertThat(mirror.target.query("SELECT sum(streamed) FROM t")).containsExactly("6");
        assertThat(mirror.target.query(all)).isEqualTo(copied);
    }
}
