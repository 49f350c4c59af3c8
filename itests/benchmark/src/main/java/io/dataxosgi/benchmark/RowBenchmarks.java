package io.dataxosgi.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.channel.PackedRows;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time and the garbage of each step of the engine, for one row of ten mixed columns. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(RowBenchmarks.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class RowBenchmarks {
    static final int ROWS = 1024;

    private static final Kind[] KINDS = {
        Kind.LONG,
        Kind.LONG,
        Kind.LONG,
        Kind.DECIMAL,
        Kind.DOUBLE,
        Kind.DATE,
        Kind.DATE_TIME,
        Kind.BOOLEAN,
        Kind.TEXT,
        Kind.TEXT
    };

    private final Converter converter = new Converter(Conversions.DEFAULT, (column, row, change) -> {});
    private final Channel channel = new Channel(new ChannelLimits(ROWS, 1 << 20, 4, 1 << 26));
    private final BatchView view = new BatchView(converter);
    private final Cell cell = new Cell();
    private final byte[][][] texts =
            IntStream.range(0, ROWS).mapToObj(RowBenchmarks::row).toArray(byte[][][]::new);
    private final PackedRows parsed = new PackedRows();
    private PackedRows filling = new PackedRows();

    public RowBenchmarks() {
        parse();
    }

    private static byte[][] row(int id) {
        Random random = new Random(id);
        return Stream.of(
                        id,
                        random.nextInt(1_000_000),
                        random.nextInt(500),
                        BigDecimal.valueOf(random.nextLong(1_000_000_000_000L), 2),
                        1 + 1000 * random.nextDouble(),
                        LocalDate.ofEpochDay(random.nextInt(20_000)),
                        LocalDate.ofEpochDay(random.nextInt(20_000)) + " 05:09:41." + random.nextInt(1_000_000),
                        random.nextBoolean(),
                        "SKU-" + id,
                        "cold chain 仓库 ".repeat(random.nextInt(1, 8)))
                .map(value -> value.toString().getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    /** From text into a batch. */
    @Benchmark
    public final void parse() {
        parsed.clear();
        for (byte[][] row : texts) {
            for (int i = 0; i < row.length; i++) {
                parsed.append(converter.parse(cell.set(Kind.TEXT, row[i], 0, row[i].length), KINDS[i]));
            }
            parsed.endRow("", 0);
        }
    }

    /** From a batch into text. */
    @Benchmark
    public long print() {
        return textLength(parsed);
    }

    private long textLength(PackedRows rows) {
        long bytes = 0;
        for (Row row : view.showing(rows)) {
            for (int i = 0; i < KINDS.length; i++) {
                bytes += row.text(i).length();
            }
        }
        return bytes;
    }

    /** Into a batch, through a channel, and out again, on one thread and with no conversion. */
    @Benchmark
    public long channel() {
        for (byte[][] row : texts) {
            for (byte[] text : row) {
                filling.append(cell.set(Kind.TEXT, text, 0, text.length));
            }
            filling.endRow("", 0);
        }
        filling = channel.put(new Channel.Delivery(filling, null));
        PackedRows taken = requireNonNull(channel.take()).rows();
        long bytes = textLength(taken);
        channel.recycle(taken);
        return bytes;
    }
}
