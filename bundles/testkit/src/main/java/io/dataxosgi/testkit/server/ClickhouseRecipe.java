package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Only its HTTP port is open. Its zone is one that changes its clocks. */
final class ClickhouseRecipe implements Recipe {

    @Override
    public Launch setUp(Site site) throws IOException {
        Programs programs =
                Programs.installed("clickhouse-server", "ClickHouse is missing: install the package clickhouse-server");
        Files.writeString(site.folder().resolve("users.xml"), """
                <yandex>
                  <profiles><default/></profiles>
                  <quotas><default/></quotas>
                  <users><%1$s>
                    <password>%2$s</password><networks><ip>127.0.0.1</ip></networks>
                    <profile>default</profile><quota>default</quota>
                  </%1$s></users>
                </yandex>""".formatted(site.username(), site.password()));
        Files.writeString(site.folder().resolve("config.xml"), """
                <yandex>
                  <logger><level>information</level><console>1</console></logger>
                  <listen_host>127.0.0.1</listen_host><http_port>%s</http_port>
                  <path>./data/</path><users_config>users.xml</users_config>
                  <mark_cache_size>5368709120</mark_cache_size><timezone>America/New_York</timezone>
                </yandex>""".formatted(site.port()));
        return new Launch(programs, programs.command("clickhouse-server", "--config-file=./config.xml"));
    }

    @Override
    public Facts facts() {
        return new Facts("clickhouse", "default", "Ready for connections", "KILL", List.of());
    }
}
