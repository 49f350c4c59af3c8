package io.dataxosgi.engine.log;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The secrets of one job, and how to keep them out of text. */
public final class Secrets {
    private static final String MASK = "****";
    private static final String SECRET_NAME = "(?:password\\d?|passwd|pwd|secret|accesskey|token)";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)" + SECRET_NAME + "$");
    private static final Pattern IN_URL = Pattern.compile(
            "(?i)(?<=[?&;(,]\\w{0,30}" + SECRET_NAME + "=)[^&;\\s\"]+|(?<=://[^/:@\\s]{1,80}:)[^/\\s\"]+(?=@)");

    // Longest first, so that a secret that contains another is masked whole.
    private final Set<String> values =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    public synchronized void add(String secret) {
        if (!secret.isBlank()) {
            values.add(secret);
        }
    }

    /** Adds whatever looks secret in a JSON value, declared or not: by its key, or by its place in a URL. */
    public void addFrom(@Nullable Object json) {
        if (json instanceof Map<?, ?> members) {
            members.forEach((key, value) -> {
                if ((value instanceof String || value instanceof Number)
                        && SECRET_KEY.matcher(String.valueOf(key)).find()) {
                    add(value.toString());
                }
                addFrom(value);
            });
        } else if (json instanceof List<?> elements) {
            elements.forEach(this::addFrom);
        } else if (json instanceof String text && text.contains("://")) {
            IN_URL.matcher(text).results().forEach(match -> add(match.group()));
        }
    }

    /**
     * Masks each secret where it stands as a word of its own. Masking inside words would give a weak password away:
     * {@code ****qlreader}.
     */
    public synchronized String mask(String text) {
        String masked = text;
        for (String secret : values) {
            if (masked.contains(secret)) {
                masked = masked.replaceAll(
                        edge(secret.charAt(0), "(?<![A-Za-z0-9])")
                                + Pattern.quote(secret)
                                + edge(secret.charAt(secret.length() - 1), "(?![A-Za-z0-9])"),
                        MASK);
            }
        }
        return masked;
    }

    private static String edge(char outermost, String boundary) {
        return outermost < 128 && Character.isLetterOrDigit(outermost) ? boundary : "";
    }
}
