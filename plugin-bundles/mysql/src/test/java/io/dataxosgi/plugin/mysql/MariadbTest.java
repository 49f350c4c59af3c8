package io.dataxosgi.plugin.mysql;

import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import org.junit.jupiter.api.extension.RegisterExtension;

class MariadbTest extends AllSuites {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.MARIADB, MysqlFixture.OPTIONS);

    @Override
    SharedServer server() {
        return SERVER;
    }
}
