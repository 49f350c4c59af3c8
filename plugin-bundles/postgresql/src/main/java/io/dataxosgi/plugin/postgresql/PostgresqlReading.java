package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.RowSecurity;
import io.dataxosgi.plugin.postgresql.binary.BinaryType;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads by COPY where it can, and has the server spell every key itself. */
record PostgresqlReading(Catalog catalog) implements ReadSupport, KeySupport {

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(RowSecurity.VISIBLE_ROWS_ONLY);
    }

    @Override
    public boolean splitsUnasked() {
        return true;
    }

    @Override
    public void checkSources(Session session, Map<String, String> queries) throws SQLException {
        RowSecurity.check(session, catalog, queries);
        SessionZoneCheck.check(session, queries);
    }

    /** The planner takes rows that lie in a few interleaved runs, as parallel loads leave them, for scattered, and sorts. */
    @Override
    public Optional<String> favourOrder(Session session, String table, Column key) throws SQLException {
        if (!PostgresqlCatalog.keysInRuns(session, table, false).contains(key.name())) {
            return Optional.empty();
        }
        session.execute("SET enable_sort = off");
        return Optional.of("RESET enable_sort");
    }

    @Override
    public Cursor open(Session session, TypeMappings types, String query, ReadOptions options) throws SQLException {
        Optional<Cursor> copy = options.bulk() ? copy(session, types, query, options) : Optional.empty();
        if (copy.isPresent()) {
            return copy.get();
        }
        // Outside a transaction the driver would fetch all rows at once.
        session.jdbc().setAutoCommit(false);
        ResultSet result = execute(session, query, options.fetchSize());
        Money money = Money.of(session, Column.all(result.getMetaData()));
        return new ResultCursor(result, column -> types.of(money.sized(column)), session, options);
    }

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        SplitKey.Sampling sampling = ServerInfo.isAtLeast(session.jdbc(), 9, 5)
                ? (rows, fraction) -> rows.from(table + " TABLESAMPLE SYSTEM (" + 100 * fraction + ")")
                : SplitKey.Sampling.by("random()");
        String literal = "quote_literal(k) || '::' || format_type(pg_typeof(k), -1)";
        // Unlike IS NULL, this does not match a composite of nulls, which the ranges hold.
        String isNull = key + " IS NOT DISTINCT FROM NULL";
        return new SplitKey(
                key, key, literal, isNull, "random()", catalog.estimatedRows(session, table), sampling, true);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.of("quote_literal(" + column + ")");
    }

    /** Empty for a statement such as SHOW, and on servers that speak the protocol but cannot copy to a client. */
    private Optional<Cursor> copy(Session session, TypeMappings types, String query, ReadOptions options)
            throws SQLException {
        List<Column> columns =
                PostgresqlCatalog.describeAsSubquery(session, query, true).orElse(null);
        if (columns == null) {
            return Optional.empty();
        }
        String sql = "COPY (" + query + "\n) TO STDOUT";
        Optional<List<BinaryType>> forms =
                BinaryType.of(columns).filter(all -> options.encoding().isEmpty());
        Optional<CopyOut> binary =
                forms.isEmpty() ? Optional.empty() : start(session, sql + " (FORMAT binary)", columns);
        if (binary.isPresent()) {
            ZoneId zone = session.context().namedZone().orElse(ZoneOffset.UTC);
            return Optional.of(
                    new BinaryCursor(binary.get(), columns, forms.orElseThrow(), zone, options.sameProduct()));
        }
        List<Decoder> decoders = columns.stream()
                .map(column -> copyDecoder(types.of(column), session, options))
                .toList();
        return start(session, sql, columns).map(copy -> new CopyCursor(copy, decoders));
    }

    private Optional<CopyOut> start(Session session, String sql, List<Column> columns) throws SQLException {
        CopyOut copy;
        try {
            copy = session.jdbc().unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
        } catch (SQLException e) {
            PostgresqlCatalog.rethrowUnlessUnsupported(session, e);
            session.recover();
            return Optional.empty();
        }
        if (copy.getFieldCount() != columns.size()) {
            throw new SQLException(BinaryCursor.CHANGED);
        }
        return Optional.of(copy);
    }

    private static void decodeHex(byte[] value, int offset, int length, RowSender out) {
        byte[] bytes = HexFormat.of().parseHex(new String(value, offset + 2, length - 2, US_ASCII));
        out.addBytes(bytes, 0, bytes.length);
    }

    /** For the text of a type that goes by its name alone, as in the log of changes. */
    static Decoder textDecoder(TypeMappings types, String type, Session session) throws SQLException {
        // Only a bit of one digit is a truth, and any other is told by its length.
        if (type.equals("bit")) {
            return (value, offset, length, out) -> {
                if (length == 1) {
                    out.addBoolean(value[offset] == '1');
                } else {
                    out.addText(value, offset, length);
                }
            };
        }
        Column column = new Column("", type, 0, 0, true, false);
        return copyDecoder(types.of(Money.of(session, List.of(column)).sized(column)), session, ReadOptions.EXACT);
    }

    /** In a result, the driver has already decoded {@code bytea}. */
    private static Decoder copyDecoder(ColumnMapping mapping, Session session, ReadOptions options) {

        return mapping.kind() == Kind.BYTES ? PostgresqlReading::decodeHex : mapping.decoder(session, options);
    }
}
