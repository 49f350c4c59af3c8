package io.dataxosgi.spi.row;

import io.dataxosgi.spi.State;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Where a reader puts its rows: add each cell, then {@link #send} or {@link #reject}. It belongs to the task's thread.
 * Arrays are copied.
 *
 * <p>A value that cannot be added throws {@link DataException}, naming the column. Once the task is cancelled, {@code
 * send} and {@code reject} throw {@link java.util.concurrent.CancellationException}; let it pass.
 */
@ProviderType
public interface RowSender {
    /**
     * Adds null, or a {@code Boolean}, {@code Byte}, {@code Short}, {@code Integer}, {@code Long}, {@code BigInteger},
     * {@code Float}, {@code Double}, {@code BigDecimal}, {@code String}, {@code byte[]}, {@code LocalDate}, {@code
     * LocalTime}, {@code LocalDateTime}, {@code Instant} or {@code OffsetDateTime}.
     */
    void add(@Nullable Object value);

    void addNull();

    void addBoolean(boolean value);

    void addLong(long value);

    void addFloat(float value);

    void addDouble(double value);

    /** Adds text that the caller knows to be valid UTF-8. */
    void addText(byte[] utf8, int offset, int length);

    void addBytes(byte[] bytes, int offset, int length);

    void addDate(long epochDay);

    void addTime(long nanoOfDay);

    /** Adds a date and time with no zone, counted from 1970-01-01 00:00. */
    void addDateTime(long localSecond, int nano);

    void addInstant(long epochSecond, int nano);

    /**
     * Adds the value that a user's text spells, by the job's rules and date patterns. The text must be valid UTF-8.
     * The cell gets another kind where that is needed to lose nothing: a {@code LONG} beyond 64 bits is a {@code
     * DECIMAL}; {@code NaN} or {@code Infinity} as a {@code DECIMAL} is a {@code DOUBLE}; a {@code DATE_TIME} with an
     * offset is an {@code INSTANT}. An {@code INSTANT} without an offset is read in the job's zone.
     */
    void addParsed(Kind kind, byte[] utf8, int offset, int length);

    /**
     * Like {@link #addParsed}, for text that a database wrote in the notation of {@link Row#literal}. The job's date
     * patterns play no part, and an {@code INSTANT} without an offset is in UTC.
     */
    void addLiteral(Kind kind, byte[] utf8, int offset, int length);

    /** Ends the row. Blocks while the writer is behind. */
    void send();

    /**
     * Sends a whole row undecoded, which spares both sides its cells if the writer knows the encoding. Its size in
     * reports and speed limits is its length.
     */
    void sendEncoded(RowCodec codec, byte[] row, int offset, int length);

    /**
     * Counts the row as dirty, and drops the cells added for it.
     *
     * @param original the row as the source has it, as far as it could be read
     */
    void reject(DataException cause, List<? extends @Nullable String> original);

    /** Names the file or table that the next rows come from, for messages about dirty rows. */
    void source(String name);

    /** The same, with names for the values that {@link #reject} gets. They are kept with a rejected row. */
    void source(String name, List<String> valueNames);

    /** Gives the line on which the current row starts. Without it, messages count the task's rows. */
    void line(long number);

    /** Tells how much of the split is read, from 0 to 1. */
    void progress(double fraction);

    /** Whether a {@link #mark} is due, which in a resumable job is about once a second. Cheap enough for each row. */
    boolean wantsMark();

    /**
     * Offers, between two rows, a point to restart from. If one is due, the writer seals the rows before it.
     *
     * @param remainder a split that reads exactly the rows not yet sent or rejected
     */
    void mark(State remainder);

    /**
     * Has each row that is sent from now on changed first, as by adding cells that a file's path holds. A row for which
     * the edit returns false is dropped, and not counted as read. Null ends that.
     */
    void edit(@Nullable Predicate<EditableRow> edit);
}
