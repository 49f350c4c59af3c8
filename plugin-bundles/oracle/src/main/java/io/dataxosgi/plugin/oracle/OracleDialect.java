package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;

/** The parts for Oracle Database. */
final class OracleDialect {
    private OracleDialect() {}

    static Dialect.Builder parts(Connector connector, Catalog catalog, TypeMappings types) {
        return Dialect.of(connector, catalog, types)
                .ddl(new TableDdl(128, ""))
                .reading(new OracleReading())
                .keys(new OracleKeys(types, catalog, "DBMS_RANDOM.VALUE()"))
                .writing(new OracleWriting(catalog))
                .guarantees(new OracleGuarantees())
                .snapshots(new OracleSnapshots());
    }

    static Dialect create() {
        return parts(new OracleConnector(), new OracleCatalog(), new OracleMappings())
                .build();
    }
}
