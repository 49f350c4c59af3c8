package io.dataxosgi.kit.streamload;

import io.dataxosgi.kit.jdbc.JdbcReader;

/** Reads tables or queries over MySQL's protocol. */
public abstract class MysqlProtocolReader extends JdbcReader {
    protected MysqlProtocolReader(String product) {
        super(new MysqlProtocolDialect(product));
    }

    /** To be called when the bundle stops. */
    protected static void releaseDriver() {
        MysqlProtocolDialect.release();
    }
}
