package io.dataxosgi.engine.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    private final Secrets secrets = new Secrets();

    @Test
    void secretsAreFoundByKeyAndInsideUrls() {
        secrets.addFrom(Map.of(
                "userPassword",
                123456,
                "urls",
                List.of("jdbc:mysql://db/x?user=etl&password=p$(1)&ssl=true", "mongodb://etl:s3@cret@db/x")));

        assertThat(secrets.mask("123456 password=p$(1)&ssl=true etl:s3@cret@db"))
                .isEqualTo("**** password=****&ssl=true etl:****@db");
    }

    @Test
    void weakPasswordIsNotGivenAwayByMaskingInsideWords() {
        secrets.add("postgres");

        assertThat(secrets.mask("postgresqlreader: 'postgres'")).isEqualTo("postgresqlreader: '****'");
    }
}
