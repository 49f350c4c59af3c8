package io.dataxosgi.kit.metastore;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** A connection to Hive's metastore, made at the first call and again after a fault. Calls take turns. */
public final class Metastore implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:]+])(?::(\\d{1,5}))?/?");
    private static final int USUAL_PORT = 9083;
    private static final int PATIENCE_MILLIS = 120_000;

    private final Config config;
    private final Parameter<String> key;
    private final Context context;
    private @Nullable Login login;

    private record Login(ThriftHiveMetastore.Client client, Context.Registration cancel) {}

    /** A call of the server's. */
    public interface Call<T extends @Nullable Object> {
        T on(ThriftHiveMetastore.Client client) throws TException;
    }

    /** Takes the key that has the servers' URIs. */
    public Metastore(Config config, Parameter<String> key, Context context) {
        this.config = config;
        this.key = key;
        this.context = context;
    }

    public static void validate(Config config, Parameter<String> key, Validation validation) {
        if (!Stream.of(config.get(key).split(",", -1)).map(String::strip).allMatch(ADDRESS.asMatchPredicate())) {
            validation.error(config.place(key), "write it as thrift://host:9083, with commas between several");
        }
    }

    public static Table table(ThriftHiveMetastore.Client client, String database, String name) throws TException {
        return client.get_table_req(new GetTableRequest(database, name)).getTable();
    }

    /** Passes the server's faults on as they are. */
    public synchronized <T extends @Nullable Object> T call(Call<T> call) throws TException {
        try {
            login = login == null ? logIn() : login;
            return call.on(login.client);
        } catch (TTransportException e) {
            close();
            throw e;
        }
    }

    /** Words them for the user. */
    public <T extends @Nullable Object> T call(String what, Call<T> call) {
        try {
            return call(call);
        } catch (TTransportException e) {
            throw new TransientException(
                    config.place(key) + ": cannot " + what + ", as the metastore does not answer (" + e.getMessage()
                            + "); check its address, and that it takes clients without Kerberos or TLS",
                    e);
        } catch (TException e) {
            throw config.error(key, "cannot " + what + ": the metastore says " + e.getMessage(), e);
        }
    }

    private Login logIn() throws TException {
        TTransportException fault = new TTransportException("there is no address");
        for (String uri : config.get(key).split(",", -1)) {
            Matcher address = ADDRESS.matcher(uri.strip());
            try {
                if (address.matches()) {
                    return logIn(new InetSocketAddress(
                            address.group(1),
                            address.group(2) == null ? USUAL_PORT : Integer.parseInt(address.group(2))));
                }
            } catch (IOException e) {
                fault = new TTransportException(uri.strip() + ": " + e.getMessage(), e);
            }
        }
        throw fault;
    }

    private Login logIn(InetSocketAddress address) throws IOException, TException {
        Socket socket = new Socket();
        Context.Registration cancel = context.onCancel(socket);
        try {
            socket.connect(address, PATIENCE_MILLIS / 6);
            socket.setSoTimeout(PATIENCE_MILLIS);
            var transport = new TIOStreamTransport(
                    new BufferedInputStream(socket.getInputStream()),
                    new BufferedOutputStream(socket.getOutputStream()));
            var client = new ThriftHiveMetastore.Client(new TBinaryProtocol(transport));
            // So that the folders which the server makes belong to the user who writes the files.
            Object user = config.values()
                    .getOrDefault(
                            "hdfsUsername",
                            System.getenv().getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name")));
            client.set_ugi(user.toString(), List.of());
            return new Login(client, cancel);
        } catch (IOException | TException e) {
            cancel.close();
            socket.close();
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        Login closed = login;
        login = null;
        if (closed != null) {
            closed.cancel.close();
            closed.client.getInputProtocol().getTransport().close();
        }
    }
}
