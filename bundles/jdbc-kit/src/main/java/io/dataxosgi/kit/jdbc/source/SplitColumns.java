package io.dataxosgi.kit.jdbc.source;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The column by which each of a reader's tables is cut: {@code splitPk}, or else the key of a large table. */
final class SplitColumns {
    /** Below this, a second task costs more than it saves. */
    private static final long LEAST_ROWS = 200_000;

    private final String named;
    private final Map<List<String>, String> chosen = new HashMap<>();

    SplitColumns(Config config) {
        named = config.get(ReaderParameters.SPLIT_PK).strip();
    }

    boolean isNamed() {
        return !named.isEmpty();
    }

    /** As SQL; empty if the source is not cut. */
    String of(JdbcSource source) {
        return chosen.getOrDefault(source.identity(), named);
    }

    /** Takes only a key whose ranges surely cost no more than the table: an integer, in the order of the rows. */
    void choose(Database database, List<JdbcSource> sources, Traits writer) {
        Config config = database.config();
        if (isNamed()
                || sources.isEmpty()
                || writer.product().isEmpty()
                || !database.dialect().reading().splitsUnasked()
                || !config.get(ReaderParameters.WHERE).isBlank()
                || config.has(ReaderParameters.INCREMENTAL)
                || !(sources.get(0) instanceof JdbcSource.Table table)
                || table.callsFunctions()) {
            return;
        }
        database.with(Session.Purpose.READ, "cannot read the catalog", session -> {
            for (JdbcSource source : sources) {
                orderedKey(source, session)
                        .filter(key -> gets(writer, key))
                        .ifPresent(key -> chosen.put(source.identity(), key));
            }
            session.release();
        });
    }

    /** A table that does not get the key may number its rows itself, which would show their order, as a file does. */
    private static boolean gets(Traits writer, String key) {
        return writer.takesAllColumns()
                || writer.columns().stream()
                        .map(TableNames::unqualified)
                        .anyMatch(TableNames.unqualified(key)::equalsIgnoreCase);
    }

    private static Optional<String> orderedKey(JdbcSource source, Session session) throws SQLException {
        Catalog catalog = source.dialect().catalog();
        String table = source.name();
        List<String> key = catalog.estimatedRows(session, table) < LEAST_ROWS
                ? List.of()
                : session.quote(catalog.primaryKey(session, table));
        // The user may have the right to read only some of the columns.
        if (key.size() != 1 || !catalog.accepts(session, Selection.none(key.get(0), table))) {
            return Optional.empty();
        }
        Column column = catalog.describeTypes(session, Selection.none(key.get(0), table))
                .get(0);
        boolean fit =
                source.dialect().types().kind(column) == Kind.LONG && catalog.isStoredInOrder(session, table, column);
        return fit ? Optional.of(key.get(0)) : Optional.empty();
    }

    /** Leaves whole the tables for which the job names no column. */
    void forget(List<JdbcSource> sources) {
        sources.forEach(source -> chosen.remove(source.identity()));
    }
}
