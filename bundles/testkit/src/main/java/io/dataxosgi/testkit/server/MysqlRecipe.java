package io.dataxosgi.testkit.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What MySQL and MariaDB have in common. */
abstract sealed class MysqlRecipe implements Recipe {
    /** The server's program and the options that it alone knows. */
    abstract List<String> server(Programs programs) throws IOException;

    /** The command that creates the system tables, but for the options that {@link #inFolder} adds. */
    abstract List<String> installer(Programs programs) throws IOException;

    @Override
    public void initialize(Programs programs, Path folder, String username, String password) throws IOException {
        Programs.run(folder, inFolder(installer(programs), folder));
        String account = "'" + username + "'@'127.0.0.1'";
        Files.write(
                folder.resolve("init.sql"),
                List.of(
                        "CREATE DATABASE IF NOT EXISTS " + facts().database() + " CHARACTER SET utf8mb4;",
                        "CREATE USER IF NOT EXISTS " + account + " IDENTIFIED BY '" + password + "';",
                        "GRANT ALL ON *.* TO " + account + " WITH GRANT OPTION;",
                        "DROP USER IF EXISTS 'root'@'127.0.0.1', 'root'@'localhost';"));
    }

    @Override
    public List<String> command(Programs programs, Path folder, int port) throws IOException {
        List<String> command = inFolder(server(programs), folder);
        command.addAll(List.of(
                "--port=" + port,
                "--bind-address=127.0.0.1",
                "--skip-name-resolve",
                "--character-set-server=utf8mb4",
                "--socket=" + folder.resolve("socket"),
                "--pid-file=" + folder.resolve("pid"),
                "--init-file=" + folder.resolve("init.sql")));
        return command;
    }

    @Override
    public Facts facts() {
        return new Facts(
                "mysql",
                "datax",
                "ready for connections",
                "KILL",
                List.of("--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--skip-log-bin"));
    }

    private static List<String> inFolder(List<String> program, Path folder) {
        List<String> command = new ArrayList<>(program);
        // It counts only as the first option.
        command.add(1, "--no-defaults");
        command.add("--datadir=" + folder.resolve("data"));
        command.add("--tmpdir=" + folder);
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--user=root");
        }
        return command;
    }

    static final class Mariadb extends MysqlRecipe {
        @Override
        public Programs programs(Path folder) throws IOException {
            return Programs.beside(Programs.onMachine("mariadbd")
                    .orElseThrow(() ->
                            new MissingServerException("MariaDB is missing: install the package mariadb-server")));
        }

        @Override
        List<String> server(Programs programs) throws IOException {
            return List.of(programs.get("mariadbd").toString());
        }

        @Override
        List<String> installer(Programs programs) throws IOException {
            return List.of(programs.get("mariadb-install-db").toString(), "--skip-test-db", "--skip-name-resolve");
        }
    }

    static final class OldMysql extends Mysql {
        @Override
        public Programs programs(Path folder) throws IOException {
            return Programs.fromCondaForge(
                    "mysql=5.7", Programs.cache(), "MySQL 5.7 is missing: put micromamba on the PATH");
        }

        @Override
        List<String> server(Programs programs) throws IOException {
            // The package does not find its own messages, and would never say that it is ready.
            return List.of(
                    programs.get("mysqld").toString(),
                    "--lc-messages-dir=" + programs.folder().resolveSibling("share/mysql"));
        }
    }

    static sealed class Mysql extends MysqlRecipe {
        @Override
        public Programs programs(Path folder) throws IOException {
            // On Debian, mysqld is a link to mariadbd.
            Optional<Path> mysqld = Programs.onMachine("mysqld").filter(path -> path.endsWith("mysqld"));
            return mysqld.isPresent()
                    ? Programs.beside(mysqld.get())
                    : Programs.fromCondaForge(
                            "mysql-server",
                            Programs.cache(),
                            "MySQL is missing: install the package mysql-server, or put micromamba on the PATH");
        }

        @Override
        List<String> server(Programs programs) throws IOException {
            // The X plugin would listen on every interface.
            return List.of(programs.get("mysqld").toString(), "--mysqlx=OFF");
        }

        @Override
        List<String> installer(Programs programs) throws IOException {
            return List.of(programs.get("mysqld").toString(), "--initialize-insecure");
        }
    }
}
