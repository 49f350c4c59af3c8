package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.metastore.Metastore;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.iceberg.BaseMetastoreCatalog;
import org.apache.iceberg.ClientPool;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hive.HiveTableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's tables in Hive's metastore, with Iceberg's own commits and locks. Its {@code HiveCatalog} would keep clients
 * for the whole JVM, and each of Hive's clients fails with some versions of the server.
 */
final class MetastoreCatalog extends BaseMetastoreCatalog implements ClientPool<IMetaStoreClient, TException> {
    private final Metastore metastore;
    private final FileIO files;
    private final Configuration settings = new Configuration(false);
    private final IMetaStoreClient client = (IMetaStoreClient) Proxy.newProxyInstance(
            MetastoreCatalog.class.getClassLoader(),
            new Class<?>[] {IMetaStoreClient.class},
            (proxy, method, arguments) -> forward(method.getName(), arguments));

    /** Takes settings such as {@code iceberg.engine.hive.lock-enabled}. */
    MetastoreCatalog(Metastore metastore, FileIO files, Map<String, String> properties) {
        this.metastore = metastore;
        this.files = files;
        properties.forEach(settings::set);
    }

    /** The few calls that a commit makes. */
    private @Nullable Object forward(String method, Object[] given) throws TException {
        Optional<Object> answer = metastore.call(server -> switch (method) {
            case "getTable" -> Optional.of(Metastore.table(server, (String) given[0], (String) given[1]));
            case "lock" -> Optional.of(server.lock((LockRequest) given[0]));
            case "checkLock" -> Optional.of(server.check_lock(new CheckLockRequest((long) given[0])));
            case "showLocks" -> Optional.of(server.show_locks((ShowLocksRequest) given[0]));
            default -> {
                command(server, method, given);
                yield Optional.empty();
            }
        });
        return answer.orElse(null);
    }

    private static void command(ThriftHiveMetastore.Client server, String method, Object[] given) throws TException {
        switch (method) {
            case "createTable" -> server.create_table((Table) given[0]);
            case "alter_table_with_environmentContext" ->
                server.alter_table_with_environment_context(
                        (String) given[0], (String) given[1], (Table) given[2], (EnvironmentContext) given[3]);
            case "unlock" -> server.unlock(new UnlockRequest((long) given[0]));
            case "heartbeat" -> {
                HeartbeatRequest request = new HeartbeatRequest();
                request.setLockid((long) given[1]);
                server.heartbeat(request);
            }
            default -> throw new UnsupportedOperationException(method);
        }
    }

    @Override
    public <R> R run(Action<R, IMetaStoreClient, TException> action) throws TException {
        return action.run(client);
    }

    @Override
    public <R> R run(Action<R, IMetaStoreClient, TException> action, boolean retry) throws TException {
        return run(action);
    }

    @Override
    public String name() {
        return "hive";
    }

    @Override
    protected boolean isValidIdentifier(TableIdentifier name) {
        return name.namespace().length() == 1;
    }

    @Override
    protected TableOperations newTableOps(TableIdentifier name) {
        return new HiveTableOperations(
                settings, this, files, null, name(), name.namespace().level(0), name.name()) {};
    }

    @Override
    protected String defaultWarehouseLocation(TableIdentifier name) {
        String database = name.namespace().level(0);
        return metastore
                        .call("look up the database " + database, server -> server.get_database(database))
                        .getLocationUri()
                + "/" + name.name();
    }

    @Override
    public List<TableIdentifier> listTables(Namespace namespace) {
        throw new UnsupportedOperationException("no job lists tables");
    }

    @Override
    public boolean dropTable(TableIdentifier name, boolean purge) {
        throw new UnsupportedOperationException("no job drops a table");
    }

    @Override
    public void renameTable(TableIdentifier from, TableIdentifier to) {
        throw new UnsupportedOperationException("no job renames a table");
    }

    @Override
    public void close() {
        metastore.close();
    }
}
