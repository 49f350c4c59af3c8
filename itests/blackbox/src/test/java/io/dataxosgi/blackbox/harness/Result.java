package io.dataxosgi.blackbox.harness;

import static org.assertj.core.api.Assertions.assertThat;

/** How a process ended, and what it printed. */
public record Result(int status, String out, String err) {
    public String text() {
        return err + out;
    }

    /** Asserts the status, and shows the output if it is another. */
    public Result expect(int expected) {
        assertThat(status).as("the exit status, after:%n%s", text()).isEqualTo(expected);
        return this;
    }
}
