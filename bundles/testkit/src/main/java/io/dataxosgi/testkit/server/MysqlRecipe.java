package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** MySQL and MariaDB, which differ in their programs and in an option or two. */
enum MysqlRecipe implements Recipe {
    MARIADB,
    MYSQL,
    MYSQL_5_7;

    @Override
    public Launch setUp(Site site) throws IOException {
        Programs programs = programs();
        Path folder = site.folder();
        List<String> install = this == MARIADB
                ? programs.command("mariadb-install-db", "--skip-test-db --skip-name-resolve")
                : programs.command("mysqld", "--initialize-insecure");
        Programs.run(folder, inFolder(install, folder));
        Files.writeString(
                folder.resolve("init.sql"), """
                CREATE DATABASE IF NOT EXISTS %1$s CHARACTER SET utf8mb4;
                CREATE USER IF NOT EXISTS '%2$s'@'127.0.0.1' IDENTIFIED BY '%3$s';
                GRANT ALL ON *.* TO '%2$s'@'127.0.0.1' WITH GRANT OPTION;
                DROP USER IF EXISTS 'root'@'127.0.0.1', 'root'@'localhost';
                """.formatted(facts().database(), site.username(), site.password()));
        List<String> server = programs.command(
                this == MARIADB ? "mariadbd" : "mysqld",
                "--bind-address=127.0.0.1 --skip-name-resolve --character-set-server=utf8mb4 --port=" + site.port(),
                "--socket=" + folder.resolve("socket"),
                "--pid-file=" + folder.resolve("pid"),
                "--init-file=" + folder.resolve("init.sql"));
        if (this == MYSQL) {
            // The X plugin would listen on every interface.
            server.add("--mysqlx=OFF");
        } else if (this == MYSQL_5_7) {
            // The package does not find its own messages, and would never say that it is ready.
            server.add("--lc-messages-dir=" + programs.folder().resolveSibling("share/mysql"));
        }
        return new Launch(programs, inFolder(server, folder));
    }

    private Programs programs() throws IOException {
        return switch (this) {
            case MARIADB -> Programs.installed("mariadbd", "MariaDB is missing: install the package mariadb-server");
            // On Debian, mysqld is a link to mariadbd.
            case MYSQL ->
                Programs.besideOrFetched(
                        Programs.onMachine("mysqld").filter(path -> path.endsWith("mysqld")),
                        "mysql-server",
                        "MySQL is missing: install the package mysql-server, or put micromamba on the PATH");
            case MYSQL_5_7 ->
                Programs.fromCondaForge(
                        "mysql=5.7", Programs.cache(), "MySQL 5.7 is missing: put micromamba on the PATH");
        };
    }

    @Override
    public Facts facts() {
        List<String> options =
                List.of("--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--skip-log-bin");
        return new Facts("mysql", "datax", "ready for connections", "KILL", options);
    }

    private static List<String> inFolder(List<String> command, Path folder) {
        // It counts only as the first option.
        command.add(1, "--no-defaults");
        command.add("--datadir=" + folder.resolve("data"));
        command.add("--tmpdir=" + folder);
        if (Programs.ROOT) {
            command.add("--user=root");
        }
        return command;
    }
}
