package io.dataxosgi.blackbox.harness;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Job files for the tests. */
public final class Jobs {
    public static final String PRINTER = """
            {"name": "streamwriter", "parameter": {"print": true}}""";
    public static final String SINK = """
            {"name": "streamwriter", "parameter": {"print": false}}""";

    private Jobs() {}

    /** A reader of rows that are all the same: 7 and a text. */
    public static String rows(long count, String text) {
        return """
                {"name": "streamreader", "parameter": {"sliceRecordCount": %d,
                  "column": [{"type": "long", "value": 7}, {"type": "string", "value": "%s"}]}}""".formatted(count, text);
    }

    /** A writer that replaces the files {@code out/rows*}. */
    public static String files() {
        return """
                {"name": "txtfilewriter", "parameter": {"path": "out", "fileName": "rows", "writeMode": "truncate"}}""";
    }

    /** A reader for which every line of a file that is no number is dirty. */
    public static String numbersOf(Path file) {
        return """
                {"name": "txtfilereader", "parameter": {"path": "%s", "column": [{"index": 0, "type": "long"}]}}""".formatted(file);
    }

    /** A writer of one file with a known name. */
    public static String file(Path folder, String name) {
        return """
                {"name": "streamwriter", "parameter": {"path": "%s", "fileName": "%s"}}""".formatted(folder, name);
    }

    public static Path write(Path file, String reader, String writer) throws IOException {
        return write(file, "{}", 1, reader, writer);
    }

    public static Path write(Path file, String core, int channels, String reader, String writer) throws IOException {
        return Files.writeString(file, """
                {"core": %s, "job": {"setting": {"speed": {"channel": %d}}, "content": [{
                  "reader": %s,
                  "writer": %s}]}}
                """.formatted(core, channels, reader, writer));
    }

    /** A slow job that runs until it is cancelled, with frequent progress lines. */
    public static Path endless(Path file, String writer) throws IOException {
        return write(file, """
                {"transport": {"channel": {"speed": {"record": 1000}}},
                 "container": {"job": {"reportInterval": 100}}}""", 1, rows(1_000_000_000, "x"), writer);
    }

    public static JsonObject report(Path file) throws IOException {
        return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
    }

    public static String versionThatRan(Path report, String plugin) throws IOException {
        return report(report).getAsJsonObject("plugins").get(plugin).getAsString();
    }

    public static String state(Path report) throws IOException {
        return report(report).get("state").getAsString();
    }
}
