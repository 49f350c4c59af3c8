package io.dataxosgi.kit.jdbc.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcUrlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:mysql://127.0.0.1/db?password=hunter2&useSSL=false",
                "jdbc:mysql://me:hunter2@127.0.0.1/db",
                "jdbc:mysql://(host=127.0.0.1,password=hunter2)/db",
                "jdbc:h2:tcp://127.0.0.1/db;USER=me;PWD={a;hunter2}",
                "jdbc:db2://127.0.0.1/db:password=hunter2;",
                "jdbc:oracle:thin:me/hunter2@//127.0.0.1/db"
            })
    void shownFormHasNoPassword(String url) {
        assertThat(new JdbcUrl(url).toString()).contains("127.0.0.1", "/db").doesNotContain("hunter2");
    }

    @Test
    void optionsAreRemovedByNameInAnyCase() {
        assertThat(new JdbcUrl("jdbc:x://h/d?A=1&ab=2&c")
                        .without(List.of("a", "c"))
                        .text())
                .isEqualTo("jdbc:x://h/d?ab=2");
    }
}
