package io.dataxosgi.plugin.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.jdbc.result.ResultSetInternalMethods;
import com.mysql.cj.protocol.ResultsetRows;
import com.mysql.cj.result.Row;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result in the text protocol. It takes them from below JDBC, whose methods lock the connection for each value. */
final class TextCursor implements Cursor {
    private final ResultSet result;
    private final ResultsetRows rows;
    private final Decoder[] decoders;
    private final byte[] @Nullable [] values;

    TextCursor(ResultSet result, TypeMappings types, Session session, ReadOptions options) throws SQLException {
        this.result = result;
        rows = result.unwrap(ResultSetInternalMethods.class).getRows();
        decoders = Column.all(result.getMetaData()).stream()
                .map(column -> types.of(column).decoder(session, options))
                .toArray(Decoder[]::new);
        values = new byte[decoders.length][];
    }

    @Override
    public boolean next() throws SQLException {
        try {
            Row row = rows.next();
            if (row != null) {
                for (int i = 0; i < values.length; i++) {
                    values[i] = row.getBytes(i);
                }
                return true;
            }
        } catch (CJException e) {
            throw SQLExceptionsMapping.translateException(e);
        }
        ResultCursor.end(result, values.length);
        return false;
    }

    @Override
    public void addCells(RowSender out, int hidden) {
        for (int i = 0; i < values.length - hidden; i++) {
            byte[] value = values[i];
            if (value == null) {
                out.addNull();
                continue;
            }
            try {
                decoders[i].decode(value, 0, value.length, out);
            } catch (DataException e) {
                throw e.inColumn(i);
            }
        }
    }

    @Override
    public boolean isNullFromEnd(int number) {
        return values[values.length - number] == null;
    }

    @Override
    public List<@Nullable String> original() {
        List<@Nullable String> texts = new ArrayList<>();
        for (byte[] value : values) {
            texts.add(value == null ? null : new String(value, UTF_8));
        }
        return texts;
    }
}
