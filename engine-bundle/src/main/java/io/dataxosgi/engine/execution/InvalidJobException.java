package io.dataxosgi.engine.execution;

import io.dataxosgi.spi.JobException;
import java.util.List;

/** Every mistake of a job file. */
public final class InvalidJobException extends JobException {
    private static final long serialVersionUID = 1L;

    private final List<String> errors;

    public InvalidJobException(List<String> errors) {
        super(String.join("\n", errors));
        this.errors = errors;
    }

    List<String> errors() {
        return errors;
    }
}
