package io.dataxosgi.kit.jdbc.dialect;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.changes.ChangeLog;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.schema.DriverSchemaReader;
import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.schema.SchemaReader;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.StandardKeys;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.write.MergeWriteSupport;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between SQL databases, in parts. Only the connector has no default. No part has a state, as many jobs use
 * it at once.
 *
 * @param parameters what the reader and the writer take besides the kit's
 * @param ddl empty if the writer cannot create tables
 * @param snapshots empty if each query sees what it finds
 * @param guarantees empty if the writer can keep no ledger, and cannot be verified
 * @param schemaDdl empty if it cannot be the target of a migration
 * @param changeLog empty if it cannot be the source of a mirror
 * @param applying empty if it cannot be the target of a stream
 * @param byUrl gives the dialect of one URL, if only that tells which database it is
 */
public record Dialect(
        Connector connector,
        List<Parameter<?>> parameters,
        Catalog catalog,
        TableRules rules,
        TypeMappings types,
        Optional<TableDdl> ddl,
        ReadSupport reading,
        KeySupport keys,
        WriteSupport writing,
        Optional<Snapshots> snapshots,
        Optional<GuaranteeSupport> guarantees,
        SchemaReader schemas,
        Optional<SchemaDdl.Factory> schemaDdl,
        Optional<ChangeLog.Factory> changeLog,
        Optional<ApplySupport> applying,
        Optional<Function<JdbcUrl, Dialect>> byUrl) {

    /** Starts with the two parts that the others build on. Plain {@code new Catalog()} and {@code new TypeMappings()} may do. */
    public static Builder of(Connector connector, Catalog catalog, TypeMappings types) {
        return new Builder(connector, catalog, types);
    }

    public Dialect withSnapshots(Snapshots other) {
        return new Dialect(
                connector,
                parameters,
                catalog,
                rules,
                types,
                ddl,
                reading,
                keys,
                writing,
                Optional.of(other),
                guarantees,
                schemas,
                schemaDdl,
                changeLog,
                applying,
                byUrl);
    }

    /** Starts a query whose rows stream. Closing the session frees it. */
    public Cursor read(Session session, String query, ReadOptions options) throws SQLException {
        return reading.open(session, types, query, options);
    }

    /** Collects the parts. One that is not given is that of JDBC and standard SQL. */
    public static final class Builder {
        private final Connector connector;
        private final Catalog catalog;
        private final TypeMappings types;
        private List<Parameter<?>> parameters = List.of();
        private @Nullable TableRules rules;
        private @Nullable TableDdl ddl = new TableDdl();
        private @Nullable ReadSupport reading;
        private @Nullable KeySupport keys;
        private @Nullable WriteSupport writing;
        private @Nullable Snapshots snapshots;
        private @Nullable GuaranteeSupport guarantees = new GuaranteeSupport() {};
        private @Nullable SchemaReader schemas;
        private SchemaDdl.@Nullable Factory schemaDdl;
        private ChangeLog.@Nullable Factory changeLog;
        private @Nullable ApplySupport applying;
        private @Nullable Function<JdbcUrl, Dialect> byUrl;

        private Builder(Connector connector, Catalog catalog, TypeMappings types) {
            this.connector = connector;
            this.catalog = catalog;
            this.types = types;
        }

        public Builder parameters(Parameter<?>... own) {
            parameters = List.of(own);
            return this;
        }

        public Builder rules(TableRules own) {
            rules = own;
            return this;
        }

        /** Null for none. */
        public Builder ddl(@Nullable TableDdl own) {
            ddl = own;
            return this;
        }

        public Builder reading(ReadSupport own) {
            reading = own;
            return this;
        }

        public Builder keys(KeySupport own) {
            keys = own;
            return this;
        }

        public Builder writing(WriteSupport own) {
            writing = own;
            return this;
        }

        /** Null for none. */
        public Builder snapshots(@Nullable Snapshots own) {
            snapshots = own;
            return this;
        }

        /** Null for none. */
        public Builder guarantees(@Nullable GuaranteeSupport own) {
            guarantees = own;
            return this;
        }

        public Builder schemas(SchemaReader reader, SchemaDdl.Factory writer) {
            schemas = reader;
            schemaDdl = writer;
            return this;
        }

        public Builder changeLog(ChangeLog.Factory own) {
            changeLog = own;
            return this;
        }

        public Builder applying(ApplySupport own) {
            applying = own;
            return this;
        }

        public Builder byUrl(Function<JdbcUrl, Dialect> own) {
            byUrl = own;
            return this;
        }

        public Dialect build() {
            return new Dialect(
                    connector,
                    parameters,
                    catalog,
                    rules == null ? new DriverRules() : rules,
                    types,
                    Optional.ofNullable(ddl),
                    reading == null ? new ReadSupport() {} : reading,
                    keys == null ? new StandardKeys(types, catalog, "{fn RAND()}") : keys,
                    writing == null ? new MergeWriteSupport(catalog) : writing,
                    Optional.ofNullable(snapshots),
                    Optional.ofNullable(guarantees),
                    schemas == null ? new DriverSchemaReader(catalog) : schemas,
                    Optional.ofNullable(schemaDdl),
                    Optional.ofNullable(changeLog),
                    Optional.ofNullable(applying),
                    Optional.ofNullable(byUrl));
        }
    }
}
