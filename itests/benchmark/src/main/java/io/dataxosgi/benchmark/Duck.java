package io.dataxosgi.benchmark;

import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.Duckdb;
import java.io.IOException;

/** DuckDB, with a thread for each of our channels. */
record Duck(String program) {
    static final String CSV = "format csv, header false, nullstr '" + MixedRows.NULL + "'";

    static Duck find() throws IOException {
        return new Duck(Shell.quote(Duckdb.program()) + " -init /dev/null -csv -noheader -c ");
    }

    String command(String sql) {
        return program + Shell.quote("set threads = 2; set autoinstall_known_extensions = false; " + sql);
    }

    /** Writes a file for each thread into the folder {@code out}, which is its quickest way. */
    Entrant copy(String query, String format) {
        return Entrant.tool(
                "DuckDB",
                command("copy (" + query + ") to 'out' (" + format + ", per_thread_output, overwrite_or_ignore)"));
    }

    /** It is told the types, as our jobs are. */
    static String csv(Shape shape) {
        return "read_csv('%s-?.csv', header = false, auto_detect = false, escape = '\"', nullstr = '%s', %s)"
                .formatted(shape.name(), MixedRows.NULL, columns(shape));
    }

    static String columns(Shape shape) {
        return "columns = {" + shape.list((name, type) -> "'" + name + "': '" + type + "'") + "}";
    }
}
