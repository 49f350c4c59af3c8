package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import java.sql.SQLException;

/** The parts for ClickHouse, of which none needs JDBC. */
final class ClickhouseDialect {
    private ClickhouseDialect() {}

    static Dialect create() {
        Catalog catalog = new ClickhouseCatalog();
        TypeMappings types = new ClickhouseTypes();
        return Dialect.of(new ClickhouseConnector(), catalog, types)
                .rules(new TableRules() {})
                .ddl(new ClickhouseDdl())
                .reading(new ReadSupport() {
                    @Override
                    public Cursor open(Session session, TypeMappings types, String query, ReadOptions options)
                            throws SQLException {
                        return new BinaryCursor(
                                ClickhouseConnection.of(session), query, catalog.describe(session, query));
                    }
                })
                .keys(new ClickhouseKeys())
                .writing(new ClickhouseWriting(catalog))
                .guarantees(null)
                .build();
    }
}
