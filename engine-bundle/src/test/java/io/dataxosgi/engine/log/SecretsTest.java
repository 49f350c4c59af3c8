package io.dataxosgi.engine.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jdbc:oracle:thin:etl/sw0rd@//db:1521/x                  | sw0rd
            jdbc:oracle:thin:etl/"sw@0rd"@db:1521:x                 | sw@0rd
            jdbc:sqlserver://db;user=etl;password={sw;0 rd};x=1     | sw;0 rd
            jdbc:sqlserver://db;Password=sw 0rd;x=1                 | sw 0rd
            jdbc:db2://db:50000/x:password=sw0rd;                   | sw0rd
            jdbc:h2:tcp://db/x;PASSWORD=sw0rd                       | sw0rd
            jdbc:mysql://(host=db,password=sw0rd)/x                 | sw0rd
            jdbc:teradata://db/USER=etl,PASSWORD=sw0rd,TMODE=ANSI   | sw0rd
            jdbc:postgresql://db/x?sslpassword=sw%400rd&a=b         | sw@0rd
            jdbc:mysql://db/x?password=sw;0rd                       | sw;0rd
            redis://:sw0rd@db                                       | sw0rd
            mongodb://etl:sw/0rd@db/x                               | sw/0rd
            mongodb://etl:12345678@db/x                             | 12345678
            https://db/x?X-Amz-Signature=sw0rd                      | sw0rd
            select * from dblink('host=db password=sw0rd', 'x')     | sw0rd
            create user etl identified by 'sw0rd'                   | sw0rd
            """)
    void passwordIsMaskedInEachShapeOfUrlAndOnItsOwn(String text, String password) {
        secrets.addFrom(text);
        assertThat(secrets.mask(text)).contains("****").doesNotContain(password, "0rd");
        assertThat(secrets.mask("refused " + password + ".")).isEqualTo("refused ****.");
    }

    @Test
    void whatOnlyLooksLikeASecretStaysReadable() {
        String url = "jdbc:mysql://db:3306/x?user=etl@corp&allowPublicKeyRetrieval=true";
        secrets.addFrom(Map.of("jdbcUrl", url, "password", "${pw}", "splitKey", "id"));
        assertThat(secrets.mask(url + " ${pw} id")).isEqualTo(url + " ${pw} id");
    }

    @Test
    void strongPasswordIsMaskedInsideWordsAndWhenEncoded() {
        secrets.addFrom(Map.of("fs.s3a.secret.key", "sw0rd/fish"));
        assertThat(secrets.mask("key%3Dsw0rd%2Ffish xsw0rd/fishx")).isEqualTo("key%3D**** x****x");
    }

    @Test
    void weakPasswordIsNotGivenAwayByMaskingInsideWords() {
        secrets.add("postgres");

        assertThat(secrets.mask("postgresqlreader: 'postgres'")).isEqualTo("postgresqlreader: '****'");
    }
}
