package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.PreparedStatement;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one column's type: how other databases are told of it, how its values are read and written, and
 * what it keeps of them. A row of a dialect's {@link TypeMappings} starts from {@link #typed} or {@link #textual}, and
 * sets only what differs.
 */
public final class ColumnMapping {
    private final Column column;
    private final Kind kind;
    private final boolean textual;
    private Schema.Column portable;
    private Schema.@Nullable Column declared;
    private @Nullable BiFunction<Session, ReadOptions, Decoder> decoder;
    private @Nullable BiFunction<Session, ReadOptions, Getter> getter;
    private @Nullable Function<Context, Encoder> encoder;
    private @Nullable Binder binder;
    private @Nullable Capacity capacity;
    private boolean replacesNull;

    private ColumnMapping(Column column, Kind kind, boolean textual) {
        this.column = column;
        this.kind = kind;
        this.textual = textual;
        portable = new Schema.Column(column.name(), kind, 0, column.scale(), column.nullable(), column.type());
    }

    /** For values that the driver gives and takes as Java's own types. The column keeps what its size and scale say. */
    public static ColumnMapping typed(Column column, Kind kind) {
        return new ColumnMapping(column, kind, false);
    }

    /** For values that travel as the server's text. The column keeps each value, or refuses it. */
    public static ColumnMapping textual(Column column, Kind kind) {
        return new ColumnMapping(column, kind, true);
    }

    /** Tells of a limit, as {@link Schema.Column#size} counts it. */
    public ColumnMapping sized(int size) {
        return sized(size, portable.scale());
    }

    public ColumnMapping sized(int size, int scale) {
        return describedAs(portable.kind(), size, scale, portable.type());
    }

    /** Tells of another name than the driver's, where that means something else to other databases. */
    public ColumnMapping named(String type) {
        return describedAs(portable.kind(), portable.size(), portable.scale(), type);
    }

    public ColumnMapping describedAs(Kind told, int size, int scale, String type) {
        portable = new Schema.Column(column.name(), told, size, scale, column.nullable(), type);
        return this;
    }

    /** For limits that are good enough to judge values by, and not to create a table by. */
    public ColumnMapping declaredAs(Schema.Column limits) {
        declared = limits;
        return this;
    }

    public ColumnMapping decodedBy(BiFunction<Session, ReadOptions, Decoder> own) {
        decoder = own;
        return this;
    }

    public ColumnMapping readBy(BiFunction<Session, ReadOptions, Getter> own) {
        getter = own;
        return this;
    }

    public ColumnMapping encodedBy(Encoder own) {
        return encodedFor(context -> own);
    }

    /** For an encoder that goes by the job's settings. */
    public ColumnMapping encodedFor(Function<Context, Encoder> own) {
        encoder = own;
        return this;
    }

    public ColumnMapping boundBy(Binder own) {
        binder = own;
        return this;
    }

    public ColumnMapping keeping(Capacity own) {
        capacity = own;
        return this;
    }

    /** Says whether the database stores a value of its own when the column is given null. */
    public ColumnMapping replacingNull(boolean replaces) {
        replacesNull = replaces;
        return this;
    }

    public Column column() {
        return column;
    }

    /** The kind of its ordinary values. */
    public Kind kind() {
        return kind;
    }

    public boolean isTextual() {
        return textual;
    }

    /** The column as other databases are told of it. */
    public Schema.Column portable() {
        return portable;
    }

    public Schema.Column declared() {
        return declared == null ? portable : declared;
    }

    public Decoder decoder(Session session, ReadOptions options) {
        return decoder == null ? Decoder.of(kind, options) : decoder.apply(session, options);
    }

    public Getter getter(Session session, ReadOptions options) {
        if (getter != null) {
            return getter.apply(session, options);
        }
        return textual ? Getter.raw(decoder(session, options)) : TypedValues.getter(column, kind, options);
    }

    /** Bulk loads and inserts share it, and so store the same. */
    public Encoder encoder(Context context) {
        if (encoder != null) {
            return encoder.apply(context);
        }
        return textual ? Encoders.of(column, kind, context) : TypedValues.encoder(column, kind, context);
    }

    public Binder binder() {
        return binder != null ? binder : textual ? PreparedStatement::setObject : TypedValues.binder(column.jdbcType());
    }

    public Capacity capacity() {
        return capacity != null ? capacity : textual ? Capacity.ANY : Capacity.of(declared());
    }

    public boolean replacesNull() {
        return replacesNull;
    }
}
