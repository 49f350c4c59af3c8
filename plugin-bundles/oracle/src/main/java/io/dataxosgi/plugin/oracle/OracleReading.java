package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads with DataX's {@code hint}: a text before the columns of the tables that match a pattern. */
final class OracleReading implements ReadSupport {
    static final Parameter<String> HINT = Parameter.text(
                    "hint",
                    "An optimizer hint with its comment marks, in which @table is the table. After REGEX#, it is only for the tables that match.")
            .orElse("");

    @Override
    public List<Parameter<?>> parameters() {
        String unused = "Has no effect: the sample for splitPk is sized by the table's statistics.";
        return List.of(HINT, Parameter.real("samplePercentage", unused, 0, 100));
    }

    @Override
    public Selection hinted(Selection rows, Config config) {
        String[] parts = config.get(HINT).strip().split("#", 2);
        String text = parts[parts.length - 1];
        try {
            if (text.isBlank()
                    || (parts.length == 2
                            && !Pattern.compile(parts[0]).matcher(rows.table()).find())) {
                return rows;
            }
        } catch (PatternSyntaxException e) {
            throw config.error(HINT, "what stands before # is not a regular expression: " + e.getDescription(), e);
        }
        // Oracle passes over a hint that names a table with its schema.
        String table = rows.table().substring(rows.table().lastIndexOf('.') + 1);
        return rows.of(text.replace("@table", table) + " " + rows.columns());
    }
}
