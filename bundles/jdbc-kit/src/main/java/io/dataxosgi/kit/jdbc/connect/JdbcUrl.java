package io.dataxosgi.kit.jdbc.connect;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** A JDBC URL whose options follow a question mark. It may hold a password, which {@link #toString} leaves out. */
public record JdbcUrl(String text) {
    /** All before the options. */
    public String base() {
        int mark = text.indexOf('?');
        return mark < 0 ? text : text.substring(0, mark);
    }

    /** Each {@code name=value}, as written. */
    public List<String> options() {
        int mark = text.indexOf('?');
        return mark < 0 ? List.of() : List.of(text.substring(mark + 1).split("&"));
    }

    public boolean has(String name) {
        return options().stream().anyMatch(option -> sets(option, name));
    }

    /** A copy that has none of the named options. */
    public JdbcUrl without(Collection<String> names) {
        String kept = options().stream()
                .filter(option -> names.stream().noneMatch(name -> sets(option, name)))
                .collect(Collectors.joining("&"));
        return new JdbcUrl(kept.isEmpty() ? base() : base() + "?" + kept);
    }

    private static boolean sets(String option, String name) {
        return option.split("=", 2)[0].strip().equalsIgnoreCase(name);
    }

    @Override
    public String toString() {
        return new JdbcUrl(text.replaceFirst("//[^/]*@", "//").replaceFirst("^(jdbc:\\w+:\\w+:)[^/:]+/.*@", "$1@"))
                .base()
                .replaceFirst("(?s);.*", "")
                .replaceAll("(?i)((?:password\\d?|pwd)=)[^,;)&]*", "$1***");
    }
}
