package io.dataxosgi.plugin.mysql;

import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class MysqlTest extends AllSuites {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.MYSQL, MysqlFixture.OPTIONS);

    @Override
    SharedServer server() {
        return SERVER;
    }
}
