package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import java.sql.SQLException;
import org.postgresql.PGConnection;

/** The parts for PostgreSQL, with COPY in both directions. */
final class PostgresqlDialect {
    static final int LONGEST_NAME = 63;

    private PostgresqlDialect() {}

    static Dialect create() {
        Catalog catalog = new PostgresqlCatalog();
        TypeMappings types = new PostgresqlTypes();
        PostgresqlReading reading = new PostgresqlReading(catalog);
        return Dialect.of(new PostgresqlConnector(), catalog, types)
                .parameters(PostgresqlConnector.TRANSACTION_POOLING)
                .rules(new PostgresqlRules())
                .ddl(new TableDdl(LONGEST_NAME, ""))
                .reading(reading)
                .keys(reading)
                .writing(new PostgresqlWriting(catalog))
                .guarantees(new PostgresqlGuarantees())
                .snapshots(new PostgresqlSnapshots() {
                    @Override
                    protected int greetedBy(Session session) throws SQLException {
                        return session.jdbc().unwrap(PGConnection.class).getBackendPID();
                    }
                })
                .build();
    }
}
