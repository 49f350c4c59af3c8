package io.dataxosgi.engine.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.engine.log.Secrets;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The user and the password of one side of a {@code copy}, and where each secret has come from. */
final class CopyLogin {
    /** A password may hold an unescaped at sign. */
    private static final Pattern USER_INFO =
            Pattern.compile("(?s)([a-zA-Z][\\w+.-]*://)([^/:]*?)(?::([^/]*))?@([^/@]*(?:/.*)?)");

    private final CopyRequest request;
    private final boolean ofTarget;
    private final String address;
    private final Matcher parts;
    private final boolean inAddress;
    private final Secrets secrets;

    /** By a value, the variable by which a job file gets it. */
    private final Map<String, String> references = new HashMap<>();

    private Optional<String> asked = Optional.empty();

    CopyLogin(CopyRequest request, boolean ofTarget, Secrets secrets) {
        this.request = request;
        this.ofTarget = ofTarget;
        this.address = ofTarget ? request.to() : request.from();
        this.parts = USER_INFO.matcher(address);
        this.inAddress = parts.matches();
        this.secrets = secrets;
    }

    String address() {
        return address;
    }

    String location() {
        return inAddress ? parts.group(1) + parts.group(4) : address;
    }

    Optional<String> user() {
        return inAddress ? Optional.of(decoded(parts.group(2))) : Optional.empty();
    }

    Optional<String> password(String... variables) {
        String own = ofTarget ? "DATAX_TO_PASSWORD" : "DATAX_FROM_PASSWORD";
        Optional<String> password = Optional.ofNullable(inAddress ? parts.group(3) : null)
                .map(CopyLogin::decoded)
                .or(this::fromFile)
                .or(() -> variable(own))
                .or(() -> fromPrompt(own))
                .or(() -> Stream.concat(Stream.of("DATAX_PASSWORD"), Stream.of(variables))
                        .flatMap(name -> variable(name).stream())
                        .findFirst());
        password.ifPresent(secrets::add);
        return password;
    }

    Optional<String> variable(String name) {
        return request.terminal()
                .variable(name)
                .filter(value -> !value.isEmpty())
                .map(value -> referred(value, "env:" + name));
    }

    private Optional<String> fromPrompt(String variable) {
        asked = asked.or(() -> request.terminal().askPassword("Password for " + secrets.mask(location()) + ": "));
        return asked.map(value -> referred(value, "env:" + variable));
    }

    private Optional<String> fromFile() {
        Map<String, String> options = request.options();
        String name =
                options.get(ofTarget && options.containsKey("to-password-file") ? "to-password-file" : "password-file");
        if (name == null) {
            return Optional.empty();
        }
        Path file = request.workingDirectory().resolve(name);
        try {
            return Optional.of(referred(Files.readString(file).replaceFirst("\r?\n\\z", ""), "file:" + file));
        } catch (IOException e) {
            throw new JobException(
                    "cannot read the password in " + file
                            + "; check that it is there, is yours to read, and is in UTF-8",
                    e);
        }
    }

    private String referred(String value, String reference) {
        references.put(value, reference);
        return value;
    }

    /** What stands between the braces of the variable that gives a value, if one does. */
    Optional<String> referenceTo(Object value) {
        return Optional.ofNullable(references.get(value));
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw new JobException("the URL's user or password has a bad % escape; write a percent sign as %25");
        }
    }
}
