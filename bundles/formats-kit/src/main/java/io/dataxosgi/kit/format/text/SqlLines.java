package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Tokens;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/** A script of {@code INSERT} statements, with every value as a string literal. */
final class SqlLines extends LineFormat {
    private static final byte[] APOSTROPHE = {'\''};

    private final Tokens apostrophes = new Tokens("'");
    private final Tokens mysqlEscapes;
    private final byte[] insert;
    private final byte[] commit;
    private final int width;
    private final int commitSize;

    private int uncommitted;

    SqlLines(Config config, List<String> header, String lineEnd) {
        super(new Punctuation(",", ");" + lineEnd, "NULL"));
        String quote = config.get(TextWriterKeys.QUOTE_CHAR);
        String names = header.stream()
                .map(name -> quote + name.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining(","));
        this.insert = ("INSERT INTO " + config.get(TextWriterKeys.TABLE) + " (" + names + ") VALUES(").getBytes(UTF_8);
        this.commit = ("commit;" + lineEnd).getBytes(UTF_8);
        this.mysqlEscapes = new Tokens(quote.equals("`") ? "\\" : "");
        this.width = header.size();
        this.commitSize = config.get(TextWriterKeys.COMMIT_SIZE);
    }

    static void validate(Config config, Validation validation) {
        for (Parameter<String> needed : List.of(TextWriterKeys.TABLE, TextWriterKeys.QUOTE_CHAR)) {
            if (Settings.filled(config, needed).isEmpty()) {
                validation.error(config.place(needed), "fileFormat sql needs " + needed.name());
            }
        }
    }

    /** The header is in every statement. */
    @Override
    void startFile(List<String> header, WriteBuffer out) {}

    @Override
    void startRow(int rowWidth, WriteBuffer out) {
        if (rowWidth != width) {
            throw new DataException(
                    "wrong number of columns", "the row has " + rowWidth + ", but header names " + width);
        }
        out.write(insert);
    }

    @Override
    void value(int column, byte[] utf8, int offset, int length, WriteBuffer out) {
        if (mysqlEscapes.occurIn(utf8, offset, length)) {
            // Whether a backslash escapes depends on MySQL's SQL mode. Hexadecimal means the same in each.
            out.write(("_utf8mb4 X'" + HexFormat.of().formatHex(utf8, offset, offset + length) + "'").getBytes(UTF_8));
            return;
        }
        out.write(APOSTROPHE);
        out.writeEscaped(utf8, offset, length, apostrophes, APOSTROPHE);
        out.write(APOSTROPHE);
    }

    @Override
    void endRow(WriteBuffer out) {
        super.endRow(out);
        if (++uncommitted == commitSize) {
            commit(out);
        }
    }

    @Override
    void endFile(WriteBuffer out) {
        if (uncommitted > 0) {
            commit(out);
        }
    }

    private void commit(WriteBuffer out) {
        out.write(commit);
        uncommitted = 0;
    }
}
