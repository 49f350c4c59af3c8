package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.kit.jdbc.write.WriteSupport;

/** The parts for MySQL and MariaDB, with LOAD DATA. */
final class MysqlDialect {
    private MysqlDialect() {}

    static Dialect create() {
        Catalog catalog = new MysqlServerCatalog();
        TypeMappings types = new MysqlTypes();
        WriteSupport writing = new MysqlWriting(catalog);
        return Dialect.of(new MysqlConnector(), catalog, types)
                .rules(new MysqlRules(writing))
                .ddl(new TableDdl(Integer.MAX_VALUE, " ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4"))
                .reading(new MysqlReading(catalog))
                .keys(new MysqlKeys(types, catalog))
                .writing(writing)
                .guarantees(new MysqlGuarantees())
                .snapshots(new MysqlSnapshots())
                .build();
    }
}
