package io.dataxosgi.engine.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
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
    private static final String PASSWORD = "pass(?:word|wd|phrase)\\d?|pwd";
    private static final String NAME =
            "(?:" + PASSWORD + "|secret|token|signature|credentials?|(?:access|secret|private|api|account)[._-]?key)";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i)" + NAME + "$");
    private static final Pattern URL = Pattern.compile("(?i)://|jdbc:");

    /** The first group of each is the secret. Where its end is in doubt, several patterns each take their view. */
    private static final List<Pattern> IN_URL = List.of(
            Pattern.compile("(?i)" + NAME + "=([^&\\s]++)"),
            Pattern.compile("(?i)" + NAME + " ?= ?([^;&]++)"),
            Pattern.compile("(?i)[(,][\\w ]{0,40}" + NAME + " ?= ?([^,)]++)"),
            Pattern.compile("(?i)" + NAME + " ?= ?\\{(.{1,1000}?)}(?:;|$)"),
            // Digits and a slash after the colon are a port.
            Pattern.compile("://[^/:\\s]{0,200}+:(?!\\d++[/;?,])([^\\s]{1,1000})@"),
            Pattern.compile("://[^/:\\s]{0,200}+:([^/;?\\s]{1,1000})@"),
            Pattern.compile("(?i)jdbc:oracle:\\w++:[^/@]{1,200}+/\"?(.{1,1000}?)\"?@[^@]*+$"));

    /** In SQL, as for a database link. */
    private static final Pattern IN_TEXT =
            Pattern.compile("(?i)(?:identified by|password)(?: ?= ?| )['\"]([^'\"]{4,})|password=([^\\s'\";]{4,})");

    /** What may also be a part of a word or number by chance. */
    private static final Pattern WEAK = Pattern.compile("(?s)[A-Za-z]{1,15}|\\d{1,15}|.{1,5}");

    private static final Pattern UNSET_VARIABLE = Pattern.compile("\\$\\{(?:env:|file:)?[\\w./-]+}");
    private static final Pattern URL_ENCODED = Pattern.compile("(?:[^%]|%\\p{XDigit}{2})*+");

    // Longest first, so that a secret that contains another is masked whole.
    private final Set<String> values =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** Adds a secret, also in the forms that it takes on its way into and out of a URL. */
    public synchronized void add(String secret) {
        if (secret.isBlank() || UNSET_VARIABLE.matcher(secret).matches()) {
            return;
        }
        values.add(secret);
        values.add(URLEncoder.encode(secret, UTF_8));
        if (secret.contains("%") && URL_ENCODED.matcher(secret).matches()) {
            values.add(URLDecoder.decode(secret, UTF_8));
        }
    }

    /** For the log of another node that works for the job. */
    public synchronized List<String> all() {
        return List.copyOf(values);
    }

    /** Adds whatever looks secret in a JSON value, declared or not: by its key, or by its place in a URL or in SQL. */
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
        } else if (json instanceof String text) {
            if (URL.matcher(text).find()) {
                IN_URL.forEach(shape -> shape.matcher(text).results().forEach(found -> add(found.group(1))));
            } else {
                IN_TEXT.matcher(text).results().forEach(found -> add(found.group(found.group(1) == null ? 2 : 1)));
            }
        }
    }

    /**
     * Masks each secret. A weak one is masked only where it stands as a word of its own, as masking inside words would
     * give it away: {@code ****qlreader}.
     */
    public synchronized String mask(String text) {
        String masked = text;
        for (String secret : values) {
            if (!WEAK.matcher(secret).matches()) {
                masked = masked.replace(secret, MASK);
            } else if (masked.contains(secret)) {
                String before = edge(secret.charAt(0), "(?<![A-Za-z0-9])");
                String after = edge(secret.charAt(secret.length() - 1), "(?![A-Za-z0-9])");
                masked = masked.replaceAll(before + Pattern.quote(secret) + after, MASK);
            }
        }
        return masked;
    }

    private static String edge(char outermost, String boundary) {
        return outermost < 128 && Character.isLetterOrDigit(outermost) ? boundary : "";
    }
}
