package io.dataxosgi.testkit;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Seeded rows of ten mixed columns, as CSV that {@code psql \copy ... csv null '\N'} and txtfilereader read alike.
 * They average about 170 bytes, and have NULLs, empty strings and Chinese.
 */
public final class MixedRows {
    /** The text of a NULL. */
    public static final String NULL = "\\N";

    /** The columns in PostgreSQL's types, for {@code CREATE TABLE t (...)}. */
    public static final String POSTGRESQL_COLUMNS = "id bigint, quantity int, region int, amount numeric(12,2),"
            + " ratio double precision, day date, stamp timestamp(6), flag boolean, code varchar(32), note varchar(200)";

    /** The same in the types of MySQL and MariaDB, for a table in utf8mb4. */
    public static final String MYSQL_COLUMNS = "id bigint, quantity int, region int, amount decimal(12,2),"
            + " ratio double, day date, stamp datetime(6), flag boolean, code varchar(32), note varchar(200)";

    /** The value of txtfilereader's {@code column}. */
    public static final String TEXT_COLUMNS =
            textColumns("long", "long", "long", "double", "double", "date", "date", "boolean", "string", "string");

    private static final List<String> WORDS = List.of(
            "pallet",
            "north",
            "gate",
            "invoice",
            "steel",
            "returned",
            "express",
            "cold",
            "chain",
            "dock",
            "bulk",
            "sample",
            "urgent",
            "fragile",
            "sealed",
            "customs",
            "仓库",
            "已发货",
            "salt,");
    private static final List<String> AWKWARD_WORDS =
            List.of("6\" nail", "a\tb", "C:\\new\\", "two\nlines", "cr\r\nlf", "it's", "北风🌬", "\\.", "NULL");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
    private static final long FIRST_SECOND = 631_152_000L;
    private static final long SECONDS = 1_200_000_000L;

    private final SplittableRandom random;
    private final boolean awkward;

    private MixedRows(long seed, boolean awkward) {
        this.random = new SplittableRandom(seed);
        this.awkward = awkward;
    }

    /**
     * Writes rows with consecutive ids. The same arguments give the same bytes.
     *
     * @param awkward whether some notes hold quotes, tabs, backslashes and line breaks
     */
    public static void writeCsv(Path file, long firstId, long rows, boolean awkward) throws IOException {
        MixedRows source = new MixedRows(firstId, awkward);
        try (BufferedWriter out = Files.newBufferedWriter(file)) {
            for (long id = firstId; id < firstId + rows; id++) {
                out.write(source.line(id));
                out.write('\n');
            }
        }
    }

    private String line(long id) {
        LocalDateTime stamp = LocalDateTime.ofEpochSecond(
                FIRST_SECOND + random.nextLong(SECONDS), random.nextInt(1_000_000) * 1000, ZoneOffset.UTC);
        return String.join(
                ",",
                Long.toString(id),
                orNull(random.nextInt(-1000, 1_000_000)),
                orNull(random.nextInt(500)),
                orNull(BigDecimal.valueOf(random.nextLong(-9_999_999_999L, 999_999_999_999L), 2)),
                orNull(random.nextDouble() * 1000),
                orNull(stamp.toLocalDate().minusDays(random.nextInt(400))),
                orNull(STAMP.format(stamp)),
                orNull(random.nextBoolean()),
                orNull(random.nextInt(50) == 0 ? "" : "SKU-" + Long.toString(random.nextLong(1L << 30), 36)),
                orNull(note()));
    }

    private String note() {
        StringBuilder text = new StringBuilder(pick(WORDS));
        int length = random.nextInt(20, 112);
        while (text.length() < length) {
            text.append(' ').append(awkward && random.nextInt(40) == 0 ? pick(AWKWARD_WORDS) : pick(WORDS));
        }
        String note = text.toString();
        return note.chars().anyMatch(c -> ",\"\r\n".indexOf(c) >= 0) ? '"' + note.replace("\"", "\"\"") + '"' : note;
    }

    private String pick(List<String> words) {
        return words.get(random.nextInt(words.size()));
    }

    private String orNull(Object value) {
        return random.nextInt(25) == 0 ? NULL : value.toString();
    }

    private static String textColumns(String... types) {
        return IntStream.range(0, types.length)
                .mapToObj(i -> "{\"index\": " + i + ", \"type\": \"" + types[i] + "\"}")
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
