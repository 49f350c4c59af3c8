package io.dataxosgi.blackbox.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A fenced block of a page of the manual.
 *
 * @param lead the line of text before it
 */
public record CodeBlock(String lead, String language, String text) {
    public static final Path CHECKOUT = Path.of(System.getProperty("examples")).getParent();

    private static final Pattern FENCED = Pattern.compile("(?m)^(.*)\n(?=\n```(\\w+)\n((?s:.*?))^```$)");

    /** The blocks of a page, whose path starts from the checkout. */
    public static List<CodeBlock> allOf(String page) throws IOException {
        return FENCED.matcher(Files.readString(CHECKOUT.resolve(page)))
                .results()
                .map(found -> new CodeBlock(found.group(1), found.group(2), found.group(3)))
                .toList();
    }
}
