package io.dataxosgi.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Jobs beside ten times their tables, files, columns or refused rows. The larger may take ten times as long. */
final class GrowthContests extends Contests {
    private static final int FACTOR = 10;
    private static final int TABLES = 200;
    private static final int FILES = 500;
    private static final int ROWS_EACH = 10;
    private static final int COLUMNS = 100;
    private static final int WIDE_ROWS = 20_000;
    private static final int REFUSED = 2000;

    GrowthContests(Stage stage) {
        super(stage);
    }

    @Override
    void addTo(Map<String, Contest.SetUp> all) {
        all.put("Growth: tables", this::tables);
        all.put("Growth: files", this::files);
        all.put("Growth: columns", this::columns);
        all.put("Growth: refused rows", this::refusedRows);
    }

    private static List<Entrant> both(int count, IntFunction<Entrant> entrant) {
        return List.of(entrant.apply(count), entrant.apply(FACTOR * count));
    }

    /** An entrant's name starts with its count. */
    private static int count(Entrant entrant) {
        return Integer.parseInt(entrant.name().split(" ")[0]);
    }

    private static String firstRows(long rows) {
        return "(select * from source where id <= " + rows + ")";
    }

    /** The targets inherit from one table, so that they are emptied and checked as it is. */
    private Contest tables(String job) {
        data.query("create table grown (like source)");
        List<Entrant> entrants = both(TABLES, count -> {
            String create = IntStream.range(0, count)
                    .mapToObj(n -> ("create table t%1$d_%2$d as select * from source where id between %3$d and %4$d;"
                                    + " create table grown_t%1$d_%2$d () inherits (grown);\n")
                            .formatted(count, n, ROWS_EACH * n + 1, ROWS_EACH * (n + 1)))
                    .collect(joining());
            data.query("\\i " + stage.shell.save("tables.sql", create));
            return jobs.ours(
                    count + " tables",
                    "",
                    jobs.postgresql("reader", "", "\"tablePattern\": \"t" + count + "_*\","),
                    jobs.postgresql("writer", "grown_{table}", ""));
        });
        return new Contest(job, data.table("grown", entrant -> firstRows((long) ROWS_EACH * count(entrant))), entrants);
    }

    private Contest files(String job) {
        List<Entrant> entrants = both(FILES, count -> {
            stage.shell.run("mkdir files-%d; head -%d %s | split -a 4 -l %d - files-%1$d/"
                    .formatted(count, ROWS_EACH * count, mixed.file(0), ROWS_EACH));
            return jobs.ours(
                    count + " files",
                    "",
                    jobs.csv(mixed, "files-" + count + "/*"),
                    jobs.postgresql("writer", mixed.target(), ""));
        });
        return new Contest(
                job, data.table(mixed.target(), entrant -> firstRows((long) ROWS_EACH * count(entrant))), entrants);
    }

    private Contest columns(String job) {
        IntFunction<Shape> shape = count -> data.fill(Shape.wide("columns_" + count, WIDE_ROWS, count));
        List<Entrant> entrants = both(
                COLUMNS,
                count -> jobs.ours(
                        count + " columns",
                        "",
                        jobs.csv(shape.apply(count)),
                        jobs.postgresql("writer", shape.apply(count).target(), "")));
        return new Contest(
                job,
                new Contest.Target(
                        () -> entrants.forEach(entrant ->
                                data.table(shape.apply(count(entrant))).reset().run()),
                        (entrant, values) ->
                                data.table(shape.apply(count(entrant))).check().accept(entrant, values)),
                entrants);
    }

    /** One row in ten is refused, so the job grows with them. */
    private Contest refusedRows(String job) {
        String taken = "(id * id + 7 * id) % 10007 >= 1000";
        data.query("create table picky (like source, check (" + taken + "))");
        List<Entrant> entrants = both(REFUSED, count -> {
            stage.shell.run("sed -n 2,%dp %s > picky-%d.csv".formatted(10 * count + 1, data.wholeFile(), count));
            return jobs.ours(
                    count + " refused",
                    "\"errorLimit\": {\"percentage\": 0.2},",
                    jobs.csv(mixed, "picky-" + count + ".csv"),
                    jobs.postgresql("writer", "picky", ""));
        });
        return new Contest(
                job,
                data.table(
                        "picky",
                        entrant -> "(select * from source where id <= " + 10 * count(entrant) + " and " + taken + ")"),
                entrants);
    }
}
