package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.jdbc.JdbcReader;

/** Reads tables or queries over MySQL's protocol. */
public abstract class MysqlProtocolReader extends JdbcReader {
    protected MysqlProtocolReader(String product) {
        super(MysqlProtocolDialect.create(product));
    }

    /** To be called when the bundle stops. */
    protected static void releaseDriver() {
        MysqlProtocolConnector.release();
    }
}
