package io.dataxosgi.kit.jdbc.types;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Sets one column's parameter of an insert. */
@FunctionalInterface
public interface Binder {
    void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException;
}
