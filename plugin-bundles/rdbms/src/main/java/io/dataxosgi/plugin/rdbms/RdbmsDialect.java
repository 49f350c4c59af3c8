package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSequence;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.List;

/** The parts for any database, as far as JDBC and standard SQL reach. */
final class RdbmsDialect {
    private RdbmsDialect() {}

    static Dialect create() {
        return parts("")
                .byUrl(url -> parts(url.text().split(":", 3)[1]).build())
                .build();
    }

    private static Dialect.Builder parts(String scheme) {
        Vendor vendor = Vendor.of(scheme);
        Catalog catalog = new RdbmsCatalog(vendor);
        TypeMappings types = new RdbmsTypes(vendor);
        return Dialect.of(new RdbmsConnector(scheme), catalog, types)
                .parameters(DriverChoice.DRIVER_JAR, DriverChoice.DRIVER)
                .rules(new DriverRules() {
                    @Override
                    public List<Sequence> sequences(Session session, InsertTarget target) throws SQLException {
                        return vendor == Vendor.POSTGRESQL ? PostgresqlSequence.of(session, target) : List.of();
                    }
                })
                .ddl(null)
                .reading(new RdbmsReading(vendor))
                .keys((session, table, key, type) -> new ScannedKey(key, types.kind(type), vendor))
                // Databases agree on no statement for a key that is taken.
                .writing(new WriteSupport(catalog) {
                    /** Some drivers count 0 for every row. */
                    @Override
                    public SkipCounter skipCounter(Session session, InsertTarget target) {
                        return vendor == Vendor.POSTGRESQL || vendor == Vendor.SQLITE
                                ? SkipCounter.AS_COUNTED
                                : SkipCounter.NONE;
                    }
                })
                .guarantees(null)
                // Elsewhere, a transaction that lasts for the whole job may lock the tables against the job's own
                // writer.
                .snapshots(
                        switch (vendor) {
                            case POSTGRESQL -> new PostgresqlSnapshots();
                            case MYSQL -> new MysqlSnapshots();
                            default -> null;
                        });
    }
}
