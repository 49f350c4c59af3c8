package io.dataxosgi.api.job;

import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** Where a {@code copy} was typed. */
@ConsumerType
public interface CopyTerminal {
    /** It has no environment, asks nothing, and shows nothing. */
    CopyTerminal NONE = new CopyTerminal() {};

    /** A variable of the user's environment. */
    default Optional<String> variable(String name) {
        return Optional.empty();
    }

    /** Empty unless the user wants to be asked. */
    default Optional<String> askPassword(String prompt) {
        return Optional.empty();
    }

    /** Shows what was inferred. */
    default void note(String line) {}
}
