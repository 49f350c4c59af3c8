package io.dataxosgi.kit.jdbc.connect;

import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.spi.Context;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How one kind of database is reached, and what its errors mean. It is the one part that a dialect must have. */
public abstract class Connector {
    public static final String MAKE_ROOM = "lower job.setting.speed.channel, or let the server take more connections";

    private final String product;
    private final Syntax syntax;
    private final List<String> schemes;

    /**
     * Declares a kind of database.
     *
     * @param product its name, for messages
     * @param schemes the starts of its URLs, by which {@code copy} chooses it
     */
    protected Connector(String product, Syntax syntax, String... schemes) {
        this.product = product;
        this.syntax = syntax;
        this.schemes = List.of(schemes);
    }

    public abstract SqlConnection connect(Login login) throws SQLException;

    public final String product() {
        return product;
    }

    public final List<String> schemes() {
        return schemes;
    }

    /** The starts of the URLs that the database's own tools take, for {@code copy}. */
    public List<String> ownSchemes() {
        return List.of();
    }

    /** The starts of all addresses that {@code copy} takes. */
    public final List<String> addresses() {
        return Stream.concat(schemes.stream(), ownSchemes().stream()).toList();
    }

    /** The JDBC URL for one of its own tools' URLs, which has no login. */
    public String jdbcUrlOf(String own) {
        return schemes.get(0) + own.substring(own.indexOf(':') + 1);
    }

    /** The variables from which those tools take a password. */
    public String[] passwordVariables() {
        return new String[0];
    }

    public final Syntax syntax() {
        return syntax;
    }

    /** For when only a connection tells how names are quoted. */
    protected Syntax syntaxOf(SqlConnection connection) throws SQLException {
        return syntax;
    }

    /** Says what is wrong with a URL, without connecting and without quoting it. */
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(schemes.stream().anyMatch(url.text()::startsWith), schemes.get(0) + "...");
    }

    protected final Optional<String> problemUnless(boolean valid, String example) {
        return valid ? Optional.empty() : Optional.of("is not a URL of " + product + "; write " + example);
    }

    /** Tells databases apart, with no secret. */
    public String store(JdbcUrl url) {
        return url.toString();
    }

    /** Whether a job must give a user name. */
    public boolean needsLogin() {
        return true;
    }

    /** Names the database in messages. It must leave out any secret in the URL. */
    public String location(JdbcUrl url, Context context) {
        return url.toString();
    }

    /** Runs one entry of the job's {@code session}. */
    public void setUp(Session session, String sql) throws SQLException {
        session.execute(sql);
    }

    /** Runs after the job's {@code session} statements, to fix the settings that exact values depend on. */
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {}

    /** Tells what kind of fault an error is. */
    public Fault classify(SQLException error) {
        return Fault.ofSqlState(error);
    }

    /** Whether an error says that the server has no connection to spare. */
    public boolean isFull(SQLException error) {
        return Fault.isFull(error);
    }

    /** Whether the kit's own reads and loads leave nothing behind in a connection, so that it can serve another task,
     * and one for {@link Session.Purpose#CHECK} is like one for {@link Session.Purpose#CHANGE}. */
    public boolean reusesConnections() {
        return false;
    }

    /** Lets go of what would keep the bundle's classes for good, such as a driver that has registered itself. */
    public void release() throws SQLException {}

    /** Whether the database has {@code RELEASE SAVEPOINT}. If not, its driver sets the savepoints. */
    public boolean releasesSavepoints() {
        return true;
    }
}
