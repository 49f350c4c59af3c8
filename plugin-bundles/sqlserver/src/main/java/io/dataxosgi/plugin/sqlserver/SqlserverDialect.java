package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;

/** The parts for Microsoft SQL Server. */
final class SqlserverDialect {
    private SqlserverDialect() {}

    static Dialect.Builder parts(Connector connector, SqlserverCatalog catalog) {
        TypeMappings types = new SqlserverTypes();
        return Dialect.of(connector, catalog, types)
                .rules(new DriverRules() {
                    /** This is a row's version, and no time. */
                    @Override
                    protected boolean isFilledByServer(String type) {
                        return type.equals("timestamp");
                    }
                })
                .ddl(new TableDdl() {
                    @Override
                    public boolean keeps(String name) {
                        return name.length() <= 128;
                    }
                })
                .reading(catalog)
                .keys(new SqlserverKeys(types, catalog))
                .writing(new SqlserverWriting(catalog))
                .guarantees(new SqlserverGuarantees())
                .snapshots(new SqlserverSnapshots());
    }

    static Dialect create() {
        return parts(new SqlserverConnector(), new SqlserverCatalog()).build();
    }
}
