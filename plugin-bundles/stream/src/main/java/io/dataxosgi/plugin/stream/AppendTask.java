package io.dataxosgi.plugin.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

/** Appends to the file that all tasks share. The system keeps each appended run of lines in one piece. */
final class AppendTask implements Writer.Task {
    private final Path file;
    private final FileChannel channel;
    private final Lines lines;
    private final long rowsBeforePause;
    private final Duration pause;
    private long rows;

    AppendTask(Path file, Lines lines, long rowsBeforePause, Duration pause) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file, StandardOpenOption.APPEND);
        this.lines = lines;
        this.rowsBeforePause = rowsBeforePause;
        this.pause = pause;
    }

    @Override
    public void write(RowBatch batch) throws InterruptedException {
        int from = 0;
        long untilPause = rowsBeforePause - rows;
        if (rowsBeforePause > 0 && untilPause >= 0 && untilPause < batch.size()) {
            from = (int) untilPause;
            append(lines.of(batch, 0, from));
            Thread.sleep(pause.toMillis());
        }
        append(lines.of(batch, from, batch.size()));
        rows += batch.size();
    }

    private void append(String text) {
        ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8));
        try {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw new JobException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) throws IOException {
        // Devices and pipes, such as /dev/null, refuse to be forced.
        if (Files.isRegularFile(file)) {
            channel.force(false);
        }
        return State.EMPTY;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
