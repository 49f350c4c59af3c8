package io.dataxosgi.kit.jdbc.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class FaultTest {
    @Test
    void errorWithNoStateIsALostConnectionOnlyIfItsSocketEnded() {
        assertThat(causedBy(new EOFException())).isEqualTo(Fault.CONNECTION);
        assertThat(causedBy(new SocketException())).isEqualTo(Fault.CONNECTION);
        assertThat(causedBy(new IOException())).isEqualTo(Fault.OTHER);
    }

    private static Fault causedBy(Exception cause) {
        return Fault.ofSqlState(new SQLException("no row", "S1000", cause));
    }
}
