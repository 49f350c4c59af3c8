package io.dataxosgi.kit.jdbc.sql;

import java.util.List;
import java.util.regex.Pattern;

/** A name in which {@code *} stands for any characters, and {@code ?} for one. */
public final class NamePattern {
    private final String text;
    private final Pattern pattern;

    public NamePattern(String text) {
        this.text = text;
        this.pattern = Pattern.compile(
                Pattern.quote(text).replaceAll("\\*+", "\\\\E.*\\\\Q").replace("?", "\\E.\\Q"), Pattern.DOTALL);
    }

    public static List<NamePattern> all(List<String> texts) {
        return texts.stream().map(NamePattern::new).toList();
    }

    public boolean matches(String name) {
        return pattern.matcher(name).matches();
    }

    @Override
    public String toString() {
        return text;
    }
}
