package io.dataxosgi.store.hdfs;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** The user as whom one client acts. Jobs of different users, with and without Kerberos, run side by side. */
final class Login implements AutoCloseable {
    private static final Parameter<String> USERNAME = Parameter.text(
            "hdfsUsername", "The user without Kerberos. By default $HADOOP_USER_NAME, or else the process's.");
    private static final Parameter<Boolean> KERBEROS =
            Parameter.flag("haveKerberos", "Whether to log in with a keytab.").orElse(false);
    private static final Parameter<String> KEYTAB = Parameter.text("kerberosKeytabFilePath", "The local keytab file.");
    private static final Parameter<String> PRINCIPAL =
            Parameter.text("kerberosPrincipal", "The principal, such as etl@EXAMPLE.COM.");

    static final List<Parameter<?>> PARAMETERS = List.of(USERNAME, KERBEROS, KEYTAB, PRINCIPAL);

    private final UserGroupInformation user;
    private final @Nullable ScheduledExecutorService renewer;

    @SuppressWarnings("FutureReturnValueIgnored") // The renewal reports its own failures.
    Login(Config config, Context context) {
        if (!config.get(KERBEROS)) {
            user = UserGroupInformation.createRemoteUser(config.find(USERNAME)
                    .or(() -> Optional.ofNullable(System.getenv("HADOOP_USER_NAME")))
                    .filter(name -> !name.isBlank())
                    .orElse(System.getProperty("user.name")));
            renewer = null;
            return;
        }
        user = fromKeytab(config, context.resolve(config.get(KEYTAB)));
        renewer = Executors.newSingleThreadScheduledExecutor(
                work -> new Thread(work, "datax-kerberos-" + context.runId()));
        renewer.scheduleWithFixedDelay(() -> renew(context), 1, 1, TimeUnit.MINUTES);
    }

    static void validate(Config config, Validation validation) {
        for (Parameter<String> needed : List.of(KEYTAB, PRINCIPAL)) {
            if (config.get(KERBEROS) && config.find(needed).orElse("").isBlank()) {
                validation.error(config.place(needed), "haveKerberos needs " + needed.name() + "; add it");
            }
        }
    }

    /** The way out of a refusal, to append to its message. */
    static String adviceOn(IOException fault) {
        String message = String.valueOf(fault.getMessage());
        if (message.contains("SIMPLE authentication is not enabled") || message.contains("cannot authenticate via")) {
            return "; set haveKerberos, kerberosKeytabFilePath and kerberosPrincipal";
        }
        return message.contains("Permission denied") ? "; give that user access, or act as another" : "";
    }

    void configure(Configuration settings) {
        settings.set("hadoop.security.authentication", renewer == null ? "simple" : "kerberos");
        settings.set("dfs.namenode.kerberos.principal.pattern", "*");
        // Once any job has used Kerberos, Hadoop offers it to every server.
        settings.setBoolean("ipc.client.fallback-to-simple-auth-allowed", renewer == null);
    }

    /** A client that is made here goes on acting as this user. */
    <T> T act(PrivilegedExceptionAction<T> action) throws IOException {
        try {
            return user.doAs(action);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public void close() {
        if (renewer != null) {
            renewer.shutdownNow();
        }
    }

    private static UserGroupInformation fromKeytab(Config config, Path keytab) {
        if (!Files.isReadable(keytab)) {
            throw config.error(KEYTAB, "cannot read " + keytab + "; check the path and its permissions");
        }
        try {
            allowKerberos();
            return UserGroupInformation.loginUserFromKeytabAndReturnUGI(config.get(PRINCIPAL), keytab.toString());
        } catch (IOException | IllegalArgumentException e) {
            throw config.error(
                    PRINCIPAL,
                    "cannot log in to Kerberos: " + HadoopConnection.brief(e)
                            + "; check the principal against the keytab (klist -k),"
                            + " and /etc/krb5.conf or -Djava.security.krb5.conf",
                    e);
        }
    }

    /** This switch is Hadoop's only one for all jobs of the bundle. It is never turned back, and holds nothing of a job. */
    private static synchronized void allowKerberos() {
        if (!UserGroupInformation.isSecurityEnabled()) {
            Configuration secure = new Configuration(false);
            secure.set("hadoop.security.authentication", "kerberos");
            // The server maps principals to users; here a principal of any realm must only pass.
            secure.set("hadoop.security.auth_to_local", "RULE:[1:$1]\nRULE:[2:$1]\nDEFAULT");
            UserGroupInformation.setConfiguration(secure);
        }
    }

    private void renew(Context context) {
        try {
            user.checkTGTAndReloginFromKeytab();
        } catch (IOException e) {
            context.warn("the Kerberos ticket could not be renewed: " + HadoopConnection.brief(e));
        }
    }
}
