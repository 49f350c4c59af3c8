package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A transaction ends with its process, so there is never one to evict. */
final class SqliteGuarantees implements GuaranteeSupport {
    private static final Pattern OUTSIDE_TRANSACTIONS =
            Pattern.compile("(vacuum|pragma|attach|detach|begin|commit|end transaction|rollback)\\b.*");

    @Override
    public boolean isTransactional(String words) {
        return !OUTSIDE_TRANSACTIONS.matcher(words).matches();
    }

    /** Outside a strict table, ANY would turn text into numbers. */
    @Override
    public List<String> columnTypes(Session session, InsertTarget target) {
        return target.columns().stream()
                .map(column -> column.type().equals("any") ? "" : column.type())
                .toList();
    }

    @Override
    public boolean writesConcurrently() {
        return false;
    }

    @Override
    public TemporaryTable temporaryTable() {
        return new TemporaryTable("", "CREATE TEMPORARY TABLE", "", Optional.of("DELETE FROM"));
    }
}
