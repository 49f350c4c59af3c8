package io.dataxosgi.testkit;

import io.dataxosgi.spi.row.RowSender;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A job file under construction. The side that is not given is in memory. All arguments are JSON text. Unless it is
 * given an error limit, it accepts dirty rows, so that a test can look at them beside the others.
 */
public final class TestJob {
    static final String MEMORY_READER = "memoryreader";
    static final String MEMORY_WRITER = "memorywriter";

    private final String reader;
    private final List<? extends List<?>> rows;
    private final List<String> transformers = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private final List<String> jobMembers = new ArrayList<>();
    private final List<String> topMembers = new ArrayList<>();
    private String writer = entry(MEMORY_WRITER, "{}");
    private String speed = "{'channel': 1}";

    private boolean acceptsDirtyRows = true;

    private TestJob(String reader, List<? extends List<?>> rows) {
        this.reader = reader;
        this.rows = rows;
    }

    public static TestJob from(String reader, String parameter) {
        return new TestJob(entry(reader, parameter), List.of());
    }

    /** A job that reads the given rows, in one task for each channel. Cells are what {@link RowSender#add} takes. */
    public static TestJob fromRows(List<? extends List<?>> rows) {
        return new TestJob(entry(MEMORY_READER, "{}"), rows);
    }

    public TestJob to(String name, String parameter) {
        writer = entry(name, parameter);
        return this;
    }

    public TestJob through(String transformer, String parameter) {
        transformers.add(entry(transformer, parameter));
        return this;
    }

    public TestJob channels(int count) {
        return speed("{'channel': " + count + "}");
    }

    public TestJob speed(String object) {
        speed = object;
        return this;
    }

    /** Adds members to {@code job.setting}, such as {@code 'errorLimit': {'record': 0}}. */
    public TestJob setting(String members) {
        settings.add(members);

        return this;
    }

    /** Leaves {@code errorLimit} out, so that a dirty row fails the job. */
    public TestJob withoutErrorLimit() {
        acceptsDirtyRows = false;
        return this;
    }

    /** Adds members to {@code job}. */
    public TestJob inJob(String members) {
        jobMembers.add(members);
        return this;
    }

    /** Adds members to the top of the file, such as {@code 'common': {'column': {'timeZone': 'UTC'}}}. */
    public TestJob top(String members) {
        topMembers.add(members);
        return this;
    }

    /** Names the job's time zone. */
    public TestJob inZone(String id) {
        return top("'common': {'column': {'timeZone': '" + id + "'}}");
    }

    /** The job file. */
    public String text() {
        String plain = text("");
        return acceptsDirtyRows && !plain.toLowerCase(Locale.ROOT).contains("errorlimit")
                ? text(", 'errorLimit': {'percentage': 1}")
                : plain;
    }

    private String text(String limit) {
        return """
                {"job": {"content": [{
                  "reader": %s,
                  "writer": %s,
                  "transformer": [%s]}],
                  "setting": {"speed": %s%s}%s}%s}
                """.formatted(
                        reader,
                        writer,
                        String.join(", ", transformers),
                        speed,
                        more(settings) + limit,
                        more(jobMembers),
                        more(topMembers));
    }

    List<? extends List<?>> rows() {
        return rows;
    }

    private static String more(List<String> members) {
        return members.stream().map(member -> ", " + member).collect(Collectors.joining());
    }

    private static String entry(String name, String parameter) {
        return "{\"name\": \"" + name + "\", \"parameter\": " + parameter + "}";
    }
}
