package io.dataxosgi.store.ftp;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;
import java.util.Optional;

/** Where a server is: as a URI says, or else as DataX's keys do. */
record ServerAddress(String protocol, String host, Optional<Integer> namedPort) {
    static final Parameter<String> PROTOCOL = Parameter.choice(
                    "protocol",
                    "ftp sends passwords and files unencrypted, and ftps within TLS.",
                    "ftp",
                    "ftps",
                    "sftp")
            .required();
    static final Parameter<String> HOST =
            Parameter.text("host", "The server's name or address.").location().required();
    static final Parameter<Integer> PORT = Parameter.integer("port", "By default 21, or 22 for SFTP.", 1, 65_535)
            .location();
    static final List<Parameter<?>> PARAMETERS = List.of(PROTOCOL, HOST, PORT);

    static ServerAddress of(String protocol, String authority, Config config) {
        if (authority.isEmpty()) {
            return new ServerAddress(protocol, config.get(HOST), config.find(PORT));
        }
        String[] parts = authority.split(":(?=\\d{1,5}$)", -1);
        return new ServerAddress(
                protocol, parts[0], parts.length == 1 ? Optional.empty() : Optional.of(Integer.valueOf(parts[1])));
    }

    /** Checks DataX's keys. */
    static void validate(Config config, Parameter<?> pathKey, List<String> paths, Validation validation) {
        if (paths.stream().anyMatch(path -> !path.startsWith("/") || path.matches("(?s).*[\r\n\0].*"))) {
            validation.error(config.place(pathKey), "must start with /, and hold no line break");
        }
        if (config.get(HOST).contains("/")) {
            validation.error(config.place(HOST), "is only the server's name; the rest goes in protocol, port and path");
        }
    }

    int port() {
        return namedPort.orElse(protocol.equals("sftp") ? 22 : 21);
    }

    String label(String path) {
        return protocol + "://" + host + namedPort.map(port -> ":" + port).orElse("") + path;
    }
}
