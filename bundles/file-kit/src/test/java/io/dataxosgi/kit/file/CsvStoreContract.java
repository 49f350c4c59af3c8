package io.dataxosgi.kit.file;

import static io.dataxosgi.spi.Writer.Delivery.STAGED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Both contracts, for a store that holds CSV. */
public interface CsvStoreContract extends ConnectorContract, FolderContract {
    /** The start of the names of the reader and the writer. */
    String connector();

    /** The members that lead the reader to every file of a folder. */
    String from(String folder);

    /** The members that lead the writer to a folder, and make it write CSV. */
    String to(String folder);

    List<String> names(String folder) throws Exception;

    @Override
    default Table create(List<Kind> kinds) {
        String folder = UUID.randomUUID().toString();
        String columns = IntStream.range(0, kinds.size())
                .mapToObj(index -> "{'index': " + index + ", 'type': '" + typeOf(kinds.get(index)) + "'}")
                .collect(joining(", "));
        return Table.writtenBy(
                        connector() + "writer", "{" + to(folder) + ", 'writeMode': 'append', 'nullFormat': '\\\\N'}")
                .readBy(
                        connector() + "reader",
                        "{" + from(folder) + ", 'nullFormat': '\\\\N', 'quotedNull': false, 'column': [" + columns
                                + "]}");
    }

    @Override
    default Place newFolder() {
        String folder = UUID.randomUUID().toString();
        return new Place() {
            @Override
            public TestJob takes(TestJob source, String members) {
                return source.to(connector() + "writer", "{" + to(folder) + ", " + members + "}");
            }

            @Override
            public TestJob source(String members) {
                return TestJob.from(connector() + "reader", "{" + from(folder) + ", " + members + "}");
            }

            @Override
            public List<String> names() throws Exception {
                return CsvStoreContract.this.names(folder);
            }
        };
    }

    @Override
    default boolean keepsKind(Kind kind) {
        return Set.of(Kind.BOOLEAN, Kind.LONG, Kind.DECIMAL, Kind.TEXT).contains(kind);
    }

    @Override
    default boolean holds(Object value) {
        return !(value instanceof byte[] bytes) || Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
    }

    @Override
    default Writer.Delivery delivery() {
        return STAGED;
    }

    /** The type of a reader's column. */
    static String typeOf(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "boolean";
            case LONG -> "long";
            case FLOAT, DOUBLE, DECIMAL -> "double";
            case DATE, DATE_TIME, INSTANT -> "date";
            case NULL, TEXT, BYTES, TIME -> "string";
        };
    }

    static List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
