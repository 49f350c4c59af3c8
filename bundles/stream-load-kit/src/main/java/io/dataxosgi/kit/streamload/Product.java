package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.spi.config.Parameter;

/**
 * How the two systems, and DataX's writers for them, differ.
 *
 * @param rowDelimiter the header that names it
 * @param batchBytes the parameter that limits a load
 */
public record Product(
        String name, String rowDelimiter, Parameter<Long> batchBytes, long flushMillis, String labelPrefix) {
    /** The declaration for {@link #batchBytes}. */
    public static Parameter<Long> bytes(String name, long usual) {
        return Parameter.longInteger(name, "The most bytes in one load. The heap sets a limit too.", 1, Long.MAX_VALUE)
                .orElse(usual)
                .changeable();
    }

    Connector connector() {
        return new MysqlProtocolConnector(name);
    }

    /** It drops a CR before a line's LF, and a byte order mark before the first line. */
    boolean isDoris() {
        return name.equals("Doris");
    }

    /** Its DATETIME names no digits, and has six from version 3.3.5 on. */
    boolean isStarRocks() {
        return name.equals("StarRocks");
    }

    Parameter<Long> flushInterval() {
        String description = "The milliseconds after which a load is sent with the next row, however small it is.";
        return Parameter.longInteger("flushInterval", description, 0, Long.MAX_VALUE)
                .orElse(flushMillis);
    }

    Parameter<String> prefix() {
        return Parameter.text("labelPrefix", "The start of each load's label.").orElse(labelPrefix);
    }
}
