package io.dataxosgi.plugin.txtfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Writer.Delivery;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

class TxtFileContractTest extends FileTestBase implements ConnectorContract {
    @Override
    public TestEngine engine() {
        return engine;
    }

    @Override
    public Table create(List<Kind> kinds) {
        String place = "'path': '" + UUID.randomUUID() + "', 'nullFormat': '\\\\N', ";
        String columns = columns(kinds.stream().map(TxtFileContractTest::typeOf).toArray(String[]::new));
        return Table.writtenBy(
                        "txtfilewriter",
                        "{" + place + "'fileName': 'part', 'writeMode': 'append', 'fileFormat': 'csv'}")
                .readBy("txtfilereader", "{" + place + "'quotedNull': false, " + columns + "}");
    }

    private static String typeOf(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "boolean";
            case LONG -> "long";
            case FLOAT, DOUBLE, DECIMAL -> "double";
            case DATE, DATE_TIME, INSTANT -> "date";
            case NULL, TEXT, BYTES, TIME -> "string";
        };
    }

    @Override
    public boolean keepsKind(Kind kind) {
        return Set.of(Kind.BOOLEAN, Kind.LONG, Kind.DECIMAL, Kind.TEXT).contains(kind);
    }

    @Override
    public boolean holds(Object value) {
        return !(value instanceof byte[] bytes) || Arrays.equals(bytes, new String(bytes, UTF_8).getBytes(UTF_8));
    }

    @Override
    public Delivery delivery() {
        return Delivery.STAGED;
    }

    @Override
    public Optional<TestJob> damagedSource() throws IOException {
        save("in.csv", "1,a\n2,\"b\"b\n3,c\n".getBytes(UTF_8));
        return Optional.of(TestJob.from("txtfilereader", "{'path': 'in.csv'}"));
    }
}
