package io.dataxosgi.plugin.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.spi.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteOpenMode;

/** The file that a URL names, and the URL's options. */
record SqliteFile(Path path, List<String> options) {
    private static final String PREFIX = "jdbc:sqlite:";

    static Optional<String> problem(JdbcUrl url) {
        if (!url.text().startsWith(PREFIX)) {
            return Optional.of("is not a URL of SQLite; write jdbc:sqlite:FILE");
        }
        try {
            String name = name(url);
            return name.isEmpty() || name.startsWith(":") || url.options().contains("mode=memory")
                    ? Optional.of(
                            "names no file, and a database in memory is gone after the job; write jdbc:sqlite:FILE")
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of("has a bad % escape; write jdbc:sqlite:FILE with the plain path");
        }
    }

    static SqliteFile of(JdbcUrl url, Context context) {
        return new SqliteFile(context.resolve(name(url)), url.options());
    }

    SqlConnection open(Session.Purpose purpose) throws SQLException {
        SQLiteConnection connection = connect(locate(purpose), purpose == Session.Purpose.CHANGE);
        LockWait wait = new LockWait(connection);
        try (Statement statement = connection.createStatement()) {
            LockWait.setHandler(connection, wait);
            if (purpose == Session.Purpose.READ || purpose == Session.Purpose.CHECK) {
                // Opened read-only, SQLite could not clear away its side files.
                statement.execute("PRAGMA query_only = true");
            }
            // The first read finds a file that is no database.
            statement.execute("PRAGMA schema_version");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return new DriverConnection(connection, true) {
            /** The driver's {@code execute} drops all but the first of several statements. */
            @Override
            protected void run(Statement statement, String sql) throws SQLException {
                statement.executeUpdate(sql);
            }

            @Override
            public void abort() throws SQLException {
                wait.abort();
            }
        };
    }

    String pragma(String pragma) throws SQLException {
        try (SqlConnection connection = open(Session.Purpose.CHANGE)) {
            return String.valueOf(connection.rows("PRAGMA " + pragma, 1).get(0).get(0));
        }
    }

    boolean isSameAs(SqliteFile other) {
        try {
            return Files.exists(path) && Files.exists(other.path) && Files.isSameFile(path, other.path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String locate(Session.Purpose purpose) throws SQLException {
        boolean exists = Files.exists(path);
        if (purpose == Session.Purpose.READ && !exists) {
            throw new SQLException("there is no such file");
        }
        if (purpose == Session.Purpose.CHECK) {
            checkWritable();
            if (!exists) {
                // As empty as the file will be, and it leaves no trace.
                return ":memory:";
            }
        }
        if (purpose == Session.Purpose.CHANGE && !exists) {
            try {
                Files.createDirectories(requireNonNull(path.getParent()));
            } catch (IOException e) {
                throw new SQLException("its folder cannot be created (" + e + ")", e);
            }
        }
        return path.toUri() + (options.isEmpty() ? "" : "?" + String.join("&", options));
    }

    private void checkWritable() throws SQLException {
        Path nearest = Stream.iterate(path, Objects::nonNull, Path::getParent)
                .filter(Files::exists)
                .findFirst()
                .orElse(path);
        if (!Files.isWritable(nearest) || Files.isDirectory(nearest) == nearest.equals(path)) {
            throw new SQLException(
                    nearest + " is not a " + (nearest.equals(path) ? "file" : "folder") + " that you may write");
        }
    }

    private static SQLiteConnection connect(String location, boolean create) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        // The driver lets one thread into a connection at a time.
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        return (SQLiteConnection) new JDBC().connect(PREFIX + location, config.toProperties());
    }

    private static String name(JdbcUrl url) {
        String name = url.base().substring(PREFIX.length());
        return name.startsWith("file:")
                ? URLDecoder.decode(
                        name.replaceFirst("^file:(//(localhost)?(?=/))?", "").replace("+", "%2B"), UTF_8)
                : name;
    }
}
