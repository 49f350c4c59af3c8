package io.dataxosgi.kit.file;

import io.dataxosgi.spi.LoadContext;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names of a writer's files. A task writes under a hidden name, and the job publishes the file as
 * {@code <fileName>__<uuid>}.
 */
public record OutputNames(String fileName) {
    static final String UNIQUE = "__\\p{XDigit}{8}(?:_\\p{XDigit}{4}){3}_\\p{XDigit}{12}";
    private static final Pattern STAGED =
            Pattern.compile("\\.(.*" + UNIQUE + ")\\.([A-Za-z0-9-]+)\\.staged", Pattern.DOTALL);

    /** A final name that no other task has. */
    public String next() {
        return fileName + "__" + UUID.randomUUID().toString().replace('-', '_');
    }

    /** Marks the files that a load stages. It starts with the job's id. */
    public static String tag(LoadContext context) {
        return context.jobId() + "-" + context.loadId();
    }

    /** The hidden name under which a load writes a file. */
    public static String staged(String name, String tag) {
        return "." + name + "." + tag + ".staged";
    }

    /** Whether any writer has this file in progress, or left it in a crash. Readers pass over such files. */
    public static boolean isStaged(String name) {
        return STAGED.matcher(name).matches();
    }

    /** The tag of a staged file, if it is one of this writer's. */
    public Optional<String> tagOf(String name) {
        Matcher staged = STAGED.matcher(name);
        return staged.matches() && NameStyle.BARE.owns(fileName, staged.group(1))
                ? Optional.of(staged.group(2))
                : Optional.empty();
    }

    /** A new staged name of the same writer and load. */
    public static String another(String staged) {
        int id = staged.lastIndexOf("__");
        return new OutputNames(staged.substring(0, id)).next() + staged.substring(staged.indexOf('.', id));
    }
}
