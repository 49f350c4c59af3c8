package io.dataxosgi.plugin.elasticsearch;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TargetFacts;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the mapping means for a field's values, on Elasticsearch itself. */
@Tag("slow")
class MappingsTest extends OnANode {
    @RegisterExtension
    static final SharedServer ELASTICSEARCH = new SharedServer(ServerKind.ELASTICSEARCH);

    @Override
    int port() {
        return ELASTICSEARCH.get().port();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            epoch_second                                      | 1710037800                  | 2024-03-10T02:30:00Z
            epoch_second                                      | '1710037800.5'              | 2024-03-10T02:30:00.5Z
            yyyyMMdd                                          | 20240310                    | 2024-03-10T00:00:00Z
            basic_date                                        | '20240310'                  | 2024-03-10T00:00:00Z
            `dd/MM/yyyy HH:mm||epoch_millis`                  | '10/03/2024 02:30'          | 2024-03-10T02:30:00Z
            `strict_date||epoch_second`                       | 2024                        | 1970-01-01T00:33:44Z
            `strict_date_optional_time||epoch_millis`         | 2024                        | 2024-01-01T00:00:00Z
            `strict_date_optional_time||epoch_millis`         | 20240310                    | 1970-01-01T05:37:20.310Z
            `strict_date_optional_time||epoch_millis`         | '2024-03-10T04:30:00.5+0200' | 2024-03-10T02:30:00.5Z
            `date_optional_time||epoch_millis`                | 1710037800000               | 2024-03-10T02:30:00Z
            strict_date_hour                                  | '2024-03-10T02'             | 2024-03-10T02:00:00Z
            """)
    void dateIsWhatTheServerMakesOfIt(String format, String value, Instant expected) throws IOException {
        request("PUT", index, "{'mappings': {'properties': {'o.at': {'type': 'date', 'format': '" + format + "'}}}}");
        request("POST", index + "/_doc?refresh=true", "{'o': {'at': " + value + "}}");

        assertThat(request("POST", index + "/_search", "{'sort': 'o.at'}"))
                .contains("\"sort\":[" + expected.toEpochMilli() + "]");
        assertThat(read("[{'name': 'o.at', 'type': 'date'}]")).containsExactly(row(expected));
    }

    @Test
    void eachIndexOfAPatternHasItsOwnFormat() throws IOException {
        for (String format : List.of("epoch_second", "basic_date")) {
            request(
                    "PUT",
                    index + format,
                    "{'mappings': {'properties': {'at': {'type': 'date', 'format': '" + format + "'}}}}");
            request("POST", index + format + "/_doc?refresh=true", "{'at': 20240310}");
        }

        assertThat(engine.read("elasticsearchreader", on(index + "*", "'column': [{'name': 'at', 'type': 'date'}]"))
                        .rows())
                .containsExactlyInAnyOrder(
                        row(Instant.ofEpochSecond(20_240_310)), row(Instant.parse("2024-03-10T00:00:00Z")));
    }

    @Test
    void fieldThatWouldBeMisreadIsRefusedByACheck() throws IOException {
        request("PUT", index, """
                {'mappings': {'_source': {'excludes': ['big*']}, 'properties': {'week': {'type': 'date', 'format': 'weekyear_week'},
                  'title': {'type': 'text', 'fields': {'raw': {'type': 'keyword'}}}, 'heading': {'type': 'alias', 'path': 'title'}}}}""");

        Map.of(
                        "{'name': 'week', 'type': 'date'}",
                        "has the format weekyear_week",
                        "'title.raw'",
                        "does not hold title.raw",
                        "'heading'",
                        "does not hold heading",
                        "'bigger.part'",
                        "does not hold bigger.part")
                .forEach((column, message) -> assertThat(engine.check(
                                        TestJob.from("elasticsearchreader", on(index, "'column': [" + column + "]")),
                                        false)
                                .error())
                        .contains(message));
    }

    @Test
    void engineLearnsWhetherTheIndexIsClearedOrEmpty() throws IOException {
        Function<Boolean, TargetFacts> facts = truncate -> TargetFacts.of(
                engine,
                new ElasticsearchWriter(),
                on(index, "'column': [{'name': 'v', 'type': 'long'}], 'truncate': " + truncate),
                "");

        assertThat(facts.apply(true)).isEqualTo(new TargetFacts(true, false));
        request("PUT", index, "{}");
        assertThat(facts.apply(false)).isEqualTo(new TargetFacts(false, false));
        request("POST", index + "/_doc", "{'v': 1}");
        assertThat(facts.apply(false)).isEqualTo(new TargetFacts(false, true));
    }

    @Test
    void writerAssumesNoZone() {
        String field = "'column': [{'name': 'at', 'type': 'date'%s}]";
        List<List<Object>> local = List.of(row(LocalDateTime.of(2024, 3, 10, 2, 30)));

        assertThat(engine.write("elasticsearchwriter", on(index, field.formatted("")), local)
                        .error())
                .contains("common.column.timeZone");
        engine.write("elasticsearchwriter", on(index, field.formatted(", 'timezone': '+02:00'")), local)
                .assertSucceeded();
        engine.write("elasticsearchwriter", on(index, field.formatted("")), List.of(row(Instant.EPOCH)))
                .assertSucceeded();

        assertThat(read("['at']"))
                .containsExactlyInAnyOrder(row("2024-03-10T02:30:00+02:00"), row("1970-01-01T00:00:00Z"));
    }
}
