package io.dataxosgi.deployer;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A jar cannot be put into service. */
final class DeployException extends Exception {
    /** The reason follows the jar's path in a sentence. */
    DeployException(Path jar, String reason, @Nullable Throwable cause) {
        super(jar + " " + reason, cause);
    }

    static DeployException unreadable(Path jar, Exception cause) {
        return new DeployException(jar, "is not a whole jar (" + cause.getMessage() + "). Copy it again.", cause);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
