package io.dataxosgi.blackbox.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A named pipe, which holds the job that reads it until the test lets it go on. */
public record Pipe(Path file) {
    public static Pipe create(Path file) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor())
                .isZero();
        return new Pipe(file);
    }

    /** What happens while a job waits. */
    public interface Interlude {
        void play() throws Exception;
    }

    /** Waits for a job to open the pipe, and gives it the text after the interlude. */
    public void feed(String text, Interlude meanwhile) throws Exception {
        try (OutputStream out = assertTimeoutPreemptively(
                Running.PATIENCE, () -> Files.newOutputStream(file), "no job reads " + file)) {
            meanwhile.play();
            out.write(text.getBytes(UTF_8));
        }
    }
}
