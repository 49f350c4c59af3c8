package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;

/** The parts for SQLite. */
final class SqliteDialect {
    private SqliteDialect() {}

    static Dialect create() {
        Catalog catalog = new SqliteCatalog();
        TypeMappings types = new SqliteTypes();
        return Dialect.of(new SqliteConnector(), catalog, types)
                .rules(new SqliteRules())
                .reading(new SqliteReading())
                .keys(new SqliteKeys(catalog))
                .writing(new SqliteWriting(catalog))
                .guarantees(new SqliteGuarantees())
                .snapshots(new SqliteSnapshots())
                .build();
    }
}
