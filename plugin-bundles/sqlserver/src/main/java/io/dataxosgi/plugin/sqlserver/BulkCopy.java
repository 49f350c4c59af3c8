package io.dataxosgi.plugin.sqlserver;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.RowValues;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows with {@code INSERT BULK}, in the session's transaction, and with all the checks of an insert. */
final class BulkCopy implements RowLoader {
    /** The types whose values the server converts in a bulk load as it does in an insert. */
    private static final Pattern PLAIN = Pattern.compile(
            "bit|(tiny|small|big)?int|real|float|decimal|numeric|n?(var)?char|(var)?binary|date|time|(small)?datetime|datetime2|datetimeoffset");

    /** Enough for any time as text. */
    private static final int TIME_LENGTH = 40;

    private final Session session;
    private final InsertTarget target;
    private final RowValues values;
    private final Rows rows;

    private BulkCopy(Session session, InsertTarget target, RowEncoder encoder) {
        this.session = session;
        this.target = target;
        values = new RowValues(encoder);
        rows = new Rows(target.columns());
    }

    static Optional<RowLoader> ifPlain(Session session, InsertTarget target, RowEncoder encoder) {
        return target.columns().stream()
                        .allMatch(column -> PLAIN.matcher(column.type()).matches())
                ? Optional.of(new BulkCopy(session, target, encoder))
                : Optional.empty();
    }

    static SQLServerBulkCopyOptions options(InsertTarget target) throws SQLException {
        SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
        options.setCheckConstraints(true);
        options.setFireTriggers(true);
        options.setKeepNulls(true);
        options.setKeepIdentity(target.columns().stream().anyMatch(Column::automatic));
        options.setBulkCopyTimeout(0);
        return options;
    }

    @Override
    public void add(Row row) {
        rows.add(values.of(row));
    }

    @Override
    public void finish() throws SQLException {
        try (SQLServerBulkCopy copy = new SQLServerBulkCopy(session.jdbc())) {
            copy.setBulkCopyOptions(options(target));
            copy.setDestinationTableName(target.table());
            for (int i = 0; i < target.columns().size(); i++) {
                copy.addColumnMapping(i + 1, target.columns().get(i).name());
            }
            copy.writeToServer(rows);
        } catch (SQLException e) {
            // Inserts then tell whether the fault is in a row, or only in this way of writing it.
            throw session.classify(e) == Fault.OTHER && !session.jdbc().isClosed()
                    ? new SQLDataException(e.getMessage(), "22000", e)
                    : e;
        } finally {
            rows.clear();
        }
    }

    /** The rows of one batch, as the driver asks for them. */
    static final class Rows implements ISQLServerBulkData {
        private static final long serialVersionUID = 1L;

        private final List<Column> columns;
        private final List<@Nullable Object[]> rows = new ArrayList<>();
        private int sent;

        Rows(List<Column> columns) {
            this.columns = columns;
        }

        void add(List<@Nullable Object> values) {
            rows.add(values.toArray());
        }

        void clear() {
            rows.clear();
            sent = 0;
        }

        @Override
        public Set<Integer> getColumnOrdinals() {
            return IntStream.rangeClosed(1, columns.size()).boxed().collect(Collectors.toCollection(TreeSet::new));
        }

        @Override
        public String getColumnName(int number) {
            return columns.get(number - 1).name();
        }

        @Override
        public int getColumnType(int number) {
            return SqlserverTypes.sentAs(SqlserverTypes.kindOf(columns.get(number - 1)));
        }

        @Override
        public int getPrecision(int number) {
            Column column = columns.get(number - 1);
            return switch (SqlserverTypes.kindOf(column)) {
                case DATE, TIME, DATE_TIME, INSTANT -> TIME_LENGTH;
                case TEXT, BYTES -> SqlserverTypes.length(column) == 0 ? Integer.MAX_VALUE : column.size();
                default -> column.size();
            };
        }

        @Override
        public int getScale(int number) {
            return getColumnType(number) == Types.DECIMAL
                    ? columns.get(number - 1).scale()
                    : 0;
        }

        @Override
        public boolean next() {
            return sent++ < rows.size();
        }

        @Override
        public @Nullable Object[] getRowData() {
            return rows.get(sent - 1);
        }
    }
}
