package io.dataxosgi.plugin.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types that Debian's server is too old for, against the bytes that the format's description gives them. */
class TypeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    DateTime64(3, 'Asia/Tokyo')            | 1970-01-01T00:00:01.002Z       | ea03000000000000
    DateTime64(9)                          | 1969-12-31T23:59:59.999999999Z | ffffffffffffffff
    Date32                                 | 1969-12-30                     | feffffff
    Bool                                   | true                           | 01
    LowCardinality(Nullable(String))       | ab                             | 00026162
    Int128                                 | -2                             | feffffffffffffffffffffffffffffff
    Decimal(76, 1)                         | 25.6                           | 0001000000000000000000000000000000000000000000000000000000000000
    IPv4                                   | 1.2.3.4                        | 04030201
    IPv6                                   | ::ffff:1.2.3.4                 | 00000000000000000000ffff01020304
    Map(String, Array(UInt8))              | {"a":[1,2]}                    | 010161020102
    Tuple(id UInt8, tag Nullable(String))  | [1,null]                       | 0101
    SimpleAggregateFunction(sum, UInt16)   | 513                            | 0102
    """)
    void valueHasItsBytes(String name, String text, String hex) throws IOException {
        BinaryType type = TypeNames.of("c", name, BinaryType.Conversions.UNUSED);
        WriteBuffer out = new WriteBuffer();

        type.write(text, out);

        assertThat(HexFormat.of().formatHex(out.array(), 0, out.length())).isEqualTo(hex);
        assertThat(type.read(new RowBinaryInput(
                        new ByteArrayInputStream(HexFormat.of().parseHex(hex)))))
                .hasToString(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    DateTime64(9) | 2263-01-01 00:00:00
    DateTime64(3) | 1899-12-31 23:59:59
    Date32        | 2300-01-01
    UInt256       | -1
    Int32         | 1e999999999
    IPv4          | localhost
    IPv6          | a:b
    """)
    void valueThatDoesNotFitIsRefused(String name, String text) {
        assertThatThrownBy(() ->
                        TypeNames.of("c", name, BinaryType.Conversions.UNUSED).write(text, new WriteBuffer()))
                .isInstanceOf(DataException.class);
    }

    @Test
    void textsOfAnArrayMayBeInSingleQuotes() throws IOException {
        BinaryType type = TypeNames.of("c", "Array(String)", BinaryType.Conversions.UNUSED);
        WriteBuffer out = new WriteBuffer();

        type.write("['it\\'s', '\"$1\"', 'a\\\\', \"'b'\"]", out);

        assertThat(type.read(new RowBinaryInput(new ByteArrayInputStream(out.array(), 0, out.length()))))
                .isEqualTo("[\"it's\",\"\\\"$1\\\"\",\"a\\\\\",\"'b'\"]");
    }

    @Test
    void textsOfAnyLengthSurviveTheBuffer() throws IOException {
        Random random = new Random(5);
        BinaryType type = new Scalars.Text(0);
        List<String> texts = Stream.generate(() -> "é".repeat(random.nextInt(1 << random.nextInt(19))))
                .limit(300)
                .toList();
        WriteBuffer out = new WriteBuffer();
        texts.forEach(text -> type.write(text, out));

        RowBinaryInput in = new RowBinaryInput(new ByteArrayInputStream(out.array(), 0, out.length()));

        for (String text : texts) {
            assertThat(type.read(in)).isEqualTo(text);
        }
        assertThat(in.hasMore()).isFalse();
    }

    @Test
    void createdTableSortsByTheKeyAndWarnsOfTheYearsItLacks() {
        List<String> losses = new ArrayList<>();
        TableDdl types = new ClickhouseDdl();

        String type = new ClickhouseTypes()
                .declare(new Schema.Column("at", Kind.DATE_TIME, 0, 6, true, "timestamp"), false, losses::add);

        assertThat(types.creation("t", List.of("id Int64", "at " + type), List.of("id")))
                .isEqualTo(
                        "CREATE TABLE t (\n  id Int64,\n  at Nullable(DateTime64(6))) ENGINE = MergeTree() ORDER BY (id)");
        assertThat(losses).containsExactly("years before 1900 or after 2299 are dirty");
    }
}
