package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Only its HTTP port is open. Its zone is one that changes its clocks. */
final class ClickhouseRecipe implements Recipe {
    @Override
    public Programs programs(Path folder) throws IOException {
        Path server = Programs.onMachine("clickhouse-server")
                .orElseThrow(() ->
                        new MissingServerException("ClickHouse is missing: install the package clickhouse-server"));
        return Programs.beside(server);
    }

    @Override
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Files.writeString(
                folder.resolve("users.xml"), """
    <yandex>
      <profiles><default/></profiles>
      <quotas><default/></quotas>
      <users><USER>
        <password>PASSWORD</password><networks><ip>127.0.0.1</ip></networks>
        <profile>default</profile><quota>default</quota>
      </USER></users>
    </yandex>""".replace("USER", username).replace("PASSWORD", password));
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        Path config = Files.writeString(folder.resolve("config.xml"), """
    <yandex>
      <logger><level>information</level><console>1</console></logger>
      <listen_host>127.0.0.1</listen_host><http_port>PORT</http_port>
      <path>./data/</path><users_config>users.xml</users_config>
      <mark_cache_size>5368709120</mark_cache_size><timezone>America/New_York</timezone>
    </yandex>""".replace("PORT", Integer.toString(port)));
        return List.of(programs.get("clickhouse-server").toString(), "--config-file=" + config);
    }

    @Override
    public Facts facts() {
        return new Facts("clickhouse", "default", "Ready for connections", "KILL", List.of());
    }
}
