package io.dataxosgi.plugin.select;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectTest {
    private static final Schema SCHEMA = new Schema(
            "people",
            List.of(
                    new Schema.Column("id", Kind.LONG),
                    new Schema.Column("Mail", Kind.TEXT),
                    new Schema.Column("price", Kind.DECIMAL),
                    new Schema.Column("at", Kind.DATE_TIME),
                    new Schema.Column("no thing", Kind.TEXT),
                    new Schema.Column("digits", Kind.TEXT)),
            List.of("id"));

    private static final List<Object> ROW =
            row(7L, " Ann😀@X.org", new BigDecimal("2.50"), LocalDateTime.of(2024, 1, 31, 13, 4, 5), null, "12");

    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        Reader people = new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Gives one row.");
            }

            @Override
            public Job job(Config config, JobContext context) {
                return new Job() {
                    @Override
                    public List<Schema> schemas() {
                        return List.of(SCHEMA);
                    }

                    @Override
                    public List<Split> split(int advice) {
                        return List.of(Split.of(State.EMPTY).inTable("people"));
                    }
                };
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return out -> {
                    ROW.forEach(out::add);
                    out.send();
                };
            }
        };
        engine = new TestEngine(folder).with("people", people).with("select", new Select());
    }

    private static TestJob selecting(String... columns) {
        return with(Map.of("columns", List.of(columns), "key", "s3cret-key"));
    }

    private static TestJob with(Map<String, Object> keys) {
        return TestJob.from("people", "{}")
                .through("select", TestEngine.json(keys))
                .inZone("Asia/Shanghai");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            lower(trim(mail))                                    => ann😀@x.org
            length(mail) || substr(mail, 5, 2) || right(mail, 3) => 11😀@org
            substring(mail FROM -3) || left(mail, -9)            => org A
            trim(LEADING ' A' FROM mail) || position('@' IN mail) => nn😀@X.org6
            split_part(mail, '@', 2) || lpad(id, 3, '0')         => X.org007
            concat(id, "no thing", 'it''s') || concat_ws('-', 1, NULL, 2) => 7it's1-2
            id || "no thing"                                     =>
            regexp_replace(mail, '.*@(\\w)', '$\\10')            => $X0.org
            regexp_extract(mail, '@(\\w+)', 1)                   => X
            id / 2                                               => 3.5
            (id + 1) * 2 - id % 4                                => 13
            -price * digits                                      => -30.00
            round(price) + floor(-0.5) + round(1234, -2)         => 1202
            round(CAST(2.675 AS double), 2)                      => 2.68
            CAST(digits AS int) + 1                              => 13
            price::decimal(5,3)                                  => 2.500
            9223372036854775808 - 1                              => 9223372036854775807
            greatest(id, digits, 3)                              => 12
            CAST(at + INTERVAL '1' MONTH AS date)                => 2024-02-29
            format_date(date_trunc('quarter', at), 'dd MMM yyyy HH') => 01 Jan 2024 00
            EXTRACT(year FROM at) + month(at)                    => 2025
            date_diff('day', DATE '2024-01-01', at)              => 30
            epoch(at)                                            => 1706677445
            parse_date('31.01.2024', 'dd.MM.yyyy') = CAST(at AS date) => true
            at > '2024-01-31'                                    => true
            coalesce("no thing", nullif(digits, '12'), 'z')      => z
            CASE WHEN id > 9 THEN 1 / 0 WHEN id IN (7) THEN 2 END => 2
            CASE digits WHEN '1' THEN 'a' ELSE 'b' END           => b
            id NOT IN (1, NULL)                                  =>
            "no thing" = 'a' OR id BETWEEN 7 AND 8               => true
            "no thing" IS DISTINCT FROM NULL                     => false
            mail LIKE '_Ann_@%.org' AND NOT mail LIKE '%x%' AND mail ILIKE '%x%' => true
            md5(id)                                              => 8f14e45fceea167a5a36dedd4bea2543
            mask(digits)                                         => c060e7ca13d82efb2d3688767919ee5a570de4a6ce3610c3fc55c65958de9a53
            source_name()                                        => people
            """)
    void expressionGivesWhatSqlDoes(String expression, String value) {
        assertThat(engine.run(selecting("CAST((" + expression + ") AS text) AS v"))
                        .assertSucceeded()
                        .rows())
                .containsExactly(row(value));
    }

    @Test
    void columnsAreRenamedDroppedReorderedAndAdded() {
        assertThat(engine.run(selecting(
                                "digits",
                                "* EXCEPT (digits, at, \"no thing\") REPLACE (upper(mail) AS mail)",
                                "id AS again",
                                "1 AS one"))
                        .rows())
                .containsExactly(row("12", 7L, " ANN😀@X.ORG", new BigDecimal("2.50"), 7L, 1L));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"day", "year", "date", "time", "user", "value", "position", "name", "type", "count", "text", "名"
            })
    void everydayNameNeedsNoQuotes(String name) {
        TestJob job = selecting("id AS " + name)
                .through(
                        "select",
                        TestEngine.json(Map.of(
                                "columns",
                                List.of(name, name + " + 1 AS a", "abs(" + name + ") AS b"),
                                "where",
                                name + " > 0")));

        assertThat(engine.run(job).assertSucceeded().rows()).containsExactly(row(7L, 8L, 7L));
    }

    @Test
    void whereDropsRowsThatAreNotSurelyWanted() {
        assertThat(engine.run(with(Map.of("where", "\"no thing\" <> 'a'")))
                        .assertSucceeded()
                        .totals()
                        .recordsFiltered())
                .isOne();
        assertThat(engine.run(with(Map.of("where", "digits > 9"))).rows()).containsExactly(ROW);
    }

    @Test
    void loadTimeIsTheStartOfTheRun() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        assertThat((Instant)
                        engine.run(selecting("load_time() AS t")).rows().get(0).get(0))
                .isBetween(before, Instant.now().plusSeconds(1));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            lower(mail AS v          => true  => is no SQL expression
            lowr(mail) AS v          => true  => there is no function lowr
            lower(mail, 1) AS v      => true  => lower takes 1 argument, not 2
            lower(mail)              => true  => it has no name
            id, mail                 => true  => , is not expected at character 3
            CAST(id AS money) AS v   => true  => there is no type money
            key + 1 AS v             => true  => needs double quotes
            (SELECT 1) AS v          => true  => is not supported
            format_date(at, 'YYYY') AS v => true => Y is the year of the week
            mial                     => false => people has no column mial; its columns are id, Mail
            at + 1 AS v              => false => INTERVAL
            at > id AS v             => false => a timestamp and a bigint do not go together
            at > 'soon' AS v         => false => not a timestamp
            mail AS id               => true  => two columns named id
            """)
    void mistakeShowsAtTheCheckWithItsPlace(String entry, boolean offline, String message) {
        assertThat(engine.check(selecting("1 AS id", entry), offline).error())
                .contains("parameter.columns[1]", message);
    }

    @Test
    void tableThatTheReaderLacksIsAMistake() {
        assertThat(engine.check(with(Map.of("tables", List.of("peple"))), false).error())
                .contains("no table peple");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id / 0",
                "id % 0",
                "9223372036854775807 + id",
                "mail + 1",
                "CAST(price AS int)",
                "price::decimal(2,2)",
                "CAST(mail AS varchar(3))",
                "ln(0)",
                "parse_date('31.02.2024', 'dd.MM.yyyy')"
            })
    void valueThatCannotBeComputedExactlyMakesItsRowDirty(String expression) {
        TestRun run = engine.run(selecting(expression + " AS v"));

        assertThat(run.dirtyRows()).singleElement().asString().contains("(select)", "Ann");
        assertThat(run.rows()).isEmpty();
    }
}
