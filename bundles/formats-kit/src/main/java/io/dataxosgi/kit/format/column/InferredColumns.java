package io.dataxosgi.kit.format.column;

import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Words what {@code copy} has inferred of a file's columns. */
public final class InferredColumns {
    private static final int MOST_SHOWN = 30;
    private static final Map<String, String> WORDS = Map.of(
            "long",
            "whole number",
            "double",
            "decimal",
            "real",
            "floating point",
            "localDate",
            "date",
            "date",
            "date and time",
            "string",
            "text",
            "json",
            "JSON",
            "bytes",
            "binary");

    private InferredColumns() {}

    /** Takes the entries of {@code column}, and by a column's name whatever else is to be said of it. */
    public static String of(List<Map<String, Object>> entries, Map<String, String> remarks) {
        List<String> parts = new ArrayList<>();
        for (Map<String, Object> entry : entries) {
            String name = Names.of(entry);
            String type = String.valueOf(entry.get("type"));
            List<String> details = new ArrayList<>(List.of(WORDS.getOrDefault(type, type)));
            Optional.ofNullable(entry.get("format")).ifPresent(format -> details.add(format.toString()));
            if (",".equals(entry.get("decimalSeparator"))) {
                details.add("decimal comma");
            }
            Optional.ofNullable(entry.get("groupingSeparator"))
                    .ifPresent(sign -> details.add("thousands by " + Settings.show(sign.toString())));
            Optional.ofNullable(remarks.get(name)).ifPresent(details::add);
            if (parts.size() < MOST_SHOWN || details.size() > 1) {
                parts.add(name.replaceAll("\\p{Cntrl}", " ") + " (" + String.join(", ", details) + ")");
            }
        }
        return String.join(", ", parts)
                + (parts.size() < entries.size() ? " and " + (entries.size() - parts.size()) + " more" : "");
    }
}
