package io.dataxosgi.kit.jdbc.connect;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.row.DataException;
import java.io.EOFException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;

/** What an error of the database means for the job. */
public enum Fault {
    BAD_VALUE("value does not fit its column"),
    DUPLICATE("duplicate key"),
    CONSTRAINT("constraint violated"),
    /** The transaction lost against another, as in a deadlock, and may be repeated. */
    CONFLICT(""),
    LOGIN(""),
    CONNECTION(""),
    SYNTAX(""),
    DENIED(""),
    OTHER("");

    private static final Pattern SEVERITY = Pattern.compile("^(ERROR|FATAL): ");

    /** A position counts in SQL that the user has not seen. */
    private static final Pattern POSITION = Pattern.compile("\\R\\s*Position: \\d+");

    private final String reason;

    Fault(String reason) {
        this.reason = reason;
    }

    /** Classifies by the standard's SQLSTATE classes. */
    public static Fault ofSqlState(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        return switch (state.length() < 2 ? "" : state.substring(0, 2)) {
            case "08" -> CONNECTION;
            case "22" -> BAD_VALUE;
            case "23", "44" -> state.equals("23505") ? DUPLICATE : CONSTRAINT;
            case "28" -> LOGIN;
            case "40" -> state.equals("40001") || state.equals("40P01") ? CONFLICT : OTHER;
            default -> lostItsSocket(error) ? CONNECTION : OTHER;
        };
    }

    /** The limits on connections of PostgreSQL and of MySQL, whose protocols many servers speak. */
    public static boolean isFull(SQLException error) {
        return "53300".equals(error.getSQLState())
                || (error.getErrorCode() == 1040 && "08004".equals(error.getSQLState()))
                || ((error.getErrorCode() == 1203 || error.getErrorCode() == 1226)
                        && String.valueOf(error.getMessage()).contains("max_user_connections"));
    }

    /** MySQL's driver gives no state for a connection that ends in the middle of a row. */
    private static boolean lostItsSocket(SQLException error) {
        return error.getCause() instanceof EOFException
                || error.getCause() instanceof SocketException
                || error.getCause() instanceof SocketTimeoutException;
    }

    /** Whether the same work may succeed later. */
    public boolean mayPass() {
        return this == CONNECTION || this == CONFLICT;
    }

    /** Whether the row itself is to blame. */
    public boolean isInData() {
        return !reason.isEmpty();
    }

    public DataException dirty(SQLException error) {
        return new DataException(reason, oneLine(error));
    }

    /** For an error that a driver raises over a single value. */
    public DataException dirtyOrThrow(SQLException error) throws SQLException {
        if (!isInData()) {
            throw error;
        }
        return dirty(error);
    }

    /** The database's own words. */
    public static String oneLine(SQLException error) {
        String message = SEVERITY.matcher(String.valueOf(error.getMessage())).replaceFirst("");
        return (message.contains("Position: ") ? POSITION.matcher(message).replaceAll("") : message)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .map(line -> line.endsWith(".") ? line.substring(0, line.length() - 1) : line)
                .collect(joining("; "));
    }
}
