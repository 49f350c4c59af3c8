package io.dataxosgi.kit.jdbc.translate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a migration leaves behind, and where the target will behave otherwise than the source. */
public final class Omissions {
    private final List<String> guards = new ArrayList<>();
    private final List<String> others = new ArrayList<>();
    private final Set<String> remarks = new LinkedHashSet<>();
    private final Map<String, List<String>> columnsByType = new LinkedHashMap<>();

    /** Takes whether the thing guards or produces data. */
    public void add(String what, String reason, boolean guardsData) {
        (guardsData ? guards : others).add((what + ": " + reason).replaceAll("\\s*\\R\\s*", " "));
    }

    public void remark(String text) {
        remarks.add(text.replaceAll("\\s*\\R\\s*", " "));
    }

    /** Notes a column whose new type differs in some way, which may be so for many. */
    void retyped(String column, String typeAndDifference) {
        columnsByType
                .computeIfAbsent(typeAndDifference, added -> new ArrayList<>())
                .add(column);
    }

    /** Those that a run needs the user's word for. */
    public List<String> guards() {
        return guards;
    }

    /** All of them, for the user. */
    public List<String> lines() {
        return Stream.of(
                        guards.stream().map(line -> "Not carried, though it guards or produces data: " + line),
                        others.stream().map(line -> "Not carried: " + line),
                        remarks.stream().map(line -> "Differs: " + line),
                        columnsByType.entrySet().stream()
                                .map(type ->
                                        "Differs: as " + type.getKey() + ": " + String.join(", ", type.getValue())))
                .flatMap(lines -> lines)
                .toList();
    }
}
