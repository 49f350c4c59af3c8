package io.dataxosgi.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeSettingsTest {
    @Test
    void membersMayBeNamesOrAddressesOfEitherKind() {
        NodeSettings settings = NodeSettings.of(
                Map.of("address", "[::1]:47500 ", "members", "[::1]:47500, etl-2:47500"), Path.of("etc"));
        assertThat(settings.network().members()).map(NodeSettings.Network::host).containsExactly("::1", "etl-2");
        assertThat(NodeSettings.Network.port(settings.network().address())).isEqualTo(47500);
    }

    @ParameterizedTest
    @CsvSource({
        "address, etl-1",
        "address, etl-1:80",
        "members, 'a:47500 b:47500'",
        "dataPort, 70000",
        "capacity, 0",
        "capacity, many",
        "failureSeconds, -1"
    })
    void aFaultyValueIsNamedWithItsFileAndKey(String key, String value) {
        Map<String, Object> values = new HashMap<>(Map.of("address", "etl-1:47500"));
        values.put(key, value);
        assertThatThrownBy(() -> NodeSettings.of(values, Path.of("etc")))
                .hasMessageContainingAll("etc/io.dataxosgi.cluster.cfg: " + key, value);
    }

    @Test
    void aNodeWithoutSettingsIsToldHowToGetThem() {
        assertThatThrownBy(() -> NodeSettings.of(Map.of(), Path.of("etc"))).hasMessageContaining("datax cluster init");
    }
}
