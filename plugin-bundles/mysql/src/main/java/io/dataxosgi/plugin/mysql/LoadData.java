package io.dataxosgi.plugin.mysql;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.JdbcStatement;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.TabbedRows;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.ByteArrayInputStream;
import java.lang.System.Logger.Level;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes rows with LOAD DATA LOCAL. The server may name any file when it asks for the data, so the driver may answer
 * only during that statement, and then with these rows.
 */
final class LoadData implements RowLoader {
    /** Left alone, the driver takes two buffers of a megabyte for a load of any size. */
    private static final int PACKET_BYTES = 64 << 10;

    private final Session session;
    private final String sql;
    private final TabbedRows rows;
    private final boolean warningsHaveRows;
    private final boolean triggered;
    /**
     * The columns for which a null must not be sent. After a load that ends with such a row, MySQL refuses sound inserts
     * into the table as if they had the null.
     */
    private final BitSet notNull = new BitSet();

    private final BitSet withheld = new BitSet();
    private int count;
    private LoadWarnings warnings = LoadWarnings.none();
    private boolean restIsExact;

    /** A column of the table, whether the job writes it or not. */
    private record Field(String name, boolean required, boolean utf8) {
        static Field of(ResultSet row) throws SQLException {
            boolean required = "NO".equals(row.getString("Null"))
                    && row.getString("Default") == null
                    && "".equals(row.getString("Extra"));
            boolean utf8 = String.valueOf(row.getString("Collation")).startsWith("utf8mb4_");
            return new Field(row.getString("Field"), required, utf8);
        }
    }

    private LoadData(Session session, InsertTarget target, List<Field> fields, RowEncoder encoder) throws SQLException {
        this.session = session;
        rows = new TabbedRows(encoder, "");
        warningsHaveRows = LoadWarnings.enable(session);
        // MariaDB reads bytes faster than characters, and still checks what it stores. MySQL takes no JSON as bytes.
        sql = statement(target, warningsHaveRows && storesOnlyUtf8(target, fields) ? "binary" : "utf8mb4");
        triggered = warningsHaveRows && MysqlServerCatalog.hasTriggers(session, target.table());
        for (int i = 0; i < target.columns().size() && !warningsHaveRows; i++) {
            Column column = target.columns().get(i);
            notNull.set(i, !column.nullable() && !column.automatic());
        }
    }

    /** Tries a load of no rows, since the server, a proxy or the table may each refuse it. */
    static Optional<RowLoader> ifAllowed(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        List<Field> fields = session.query("SHOW FULL COLUMNS FROM " + target.table(), Field::of);
        // MySQL would fill such a column with zero or empty text, without a warning, where an insert fails.
        if (fields.stream().anyMatch(field -> field.required() && !target.writes(field.name()))) {
            return Optional.empty();
        }
        LoadData load = new LoadData(session, target, fields, encoder);
        try {
            load.finish();
            return Optional.of(load);
        } catch (SQLException e) {
            session.context()
                    .logger()
                    .log(Level.INFO, "Writing by inserts, as LOAD DATA is refused: " + e.getMessage());
            return Optional.empty();
        }
    }

    @Override
    public void add(Row row) {
        rows.add(row);
        if (rows.hasNullIn(notNull)) {
            withheld.set(count);
        }
        count++;
    }

    /** With LOCAL, the server cuts values and skips rows where an insert would fail, and only warns. */
    @Override
    public void finish() throws SQLException {
        warnings = LoadWarnings.none();
        try {
            if (!withheld.isEmpty()) {
                warnings = new LoadWarnings(Map.of(), (BitSet) withheld.clone());
                throw new SQLDataException("a column takes no null", "22004");
            }
            long missing = count - send();
            long warned = session.number("SHOW COUNT(*) WARNINGS");
            if (warningsHaveRows && warned > 0 && warned <= LoadWarnings.MOST) {
                warnings = LoadWarnings.read(session, count);
                restIsExact = missing == warned && warnings.skipped().size() == warned;
            }
            if (missing != 0 || warned > 0) {
                throw new SQLDataException("it gave warnings or skipped rows", "22000");
            }
        } finally {
            rows.truncate(0);
            withheld.clear();
            count = 0;
        }
    }

    /** What a trigger did for a skipped row stays, where a failed insert would take it back. */
    @Override
    public Map<Integer, String> skipped() {
        return restIsExact && !triggered ? warnings.skipped() : Map.of();
    }

    /** A skipped row must keep its turn, as an altered one may have taken its key, or a later one be its parent. */
    @Override
    public BitSet suspects(RowBatch batch, int[] tried) {
        BitSet suspects = new BitSet();
        warnings.altered().stream().forEach(row -> suspects.set(tried[row]));
        return suspects;
    }

    /** Any other column that takes text, such as one in latin1 or a UUID, would take the bytes for its own form. */
    private static boolean storesOnlyUtf8(InsertTarget target, List<Field> fields) {
        return target.columns().stream()
                .filter(column -> new MysqlTypes().kind(column) == Kind.TEXT)
                .allMatch(column -> {
                    List<Field> named = fields.stream()
                            .filter(field -> field.name().equalsIgnoreCase(column.name()))
                            .toList();
                    return named.size() == 1 && named.get(0).utf8();
                });
    }

    private long send() throws SQLException {
        PropertySet driver = session.jdbc().unwrap(JdbcConnection.class).getPropertySet();
        RuntimeProperty<Boolean> allowed = driver.getBooleanProperty(PropertyKey.allowLoadLocalInfile);
        RuntimeProperty<Integer> packet = driver.getMemorySizeProperty(PropertyKey.maxAllowedPacket);
        int usualPacket = packet.getValue();
        try (Statement statement = session.jdbc().createStatement()) {
            statement
                    .unwrap(JdbcStatement.class)
                    .setLocalInfileInputStream(new ByteArrayInputStream(rows.array(), 0, rows.length()));
            allowed.setValue(true);
            packet.setValue(Math.min(usualPacket, PACKET_BYTES + 4 * sql.length()));
            return statement.executeLargeUpdate(sql);
        } finally {
            allowed.setValue(false);
            packet.setValue(usualPacket);
        }
    }

    /** Binary values go in hexadecimal, because the stream must be valid UTF-8. */
    private static String statement(InsertTarget target, String charset) {
        List<String> fields = new ArrayList<>();
        List<String> assignments = new ArrayList<>();
        for (int i = 0; i < target.names().size(); i++) {
            String name = target.names().get(i);
            if (MysqlTypes.isBinary(target.columns().get(i))) {
                fields.add("@field" + i);
                assignments.add(name + " = UNHEX(@field" + i + ")");
            } else if (target.columns().get(i).automatic()
                    && target.columns().stream().anyMatch(MysqlTypes::isBinary)) {
                // A SET clause that leaves this column out makes MariaDB renumber an id of 0.
                fields.add("@field" + i);
                assignments.add(name + " = @field" + i);
            } else {
                fields.add(name);
            }
        }
        return "LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + target.table() + " CHARACTER SET " + charset + " ("
                + String.join(", ", fields) + ")"
                + (assignments.isEmpty() ? "" : " SET " + String.join(", ", assignments));
    }
}
