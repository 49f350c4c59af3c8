package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Renames, drops, reorders, adds and casts columns, and drops rows, by SQL expressions. */
@Component(service = Transformer.class)
@DataxPlugin("select")
public final class Select implements Transformer {
    static final Parameter<List<String>> COLUMNS = Parameter.text(
                    "columns",
                    "The columns to pass on: names, expressions with AS and a name, or * with EXCEPT and REPLACE.")
            .list()
            .orElse(List.of("*"))
            .usual();
    static final Parameter<String> WHERE = Parameter.text(
                    "where", "A condition on the source's columns that rows must meet.")
            .selection();
    static final Parameter<String> KEY =
            Parameter.text("key", "The secret of the function mask.").secret();
    static final Parameter<List<String>> TABLES = Parameter.text(
                    "tables", "The names of the reader's tables to work on. By default, all.")
            .list();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Chooses and computes columns and rows by SQL expressions.", COLUMNS, WHERE, KEY, TABLES);
    }

    @Override
    public void validate(Config config, Validation validation) {
        new Projection(config, Optional.empty(), validation);
    }

    private static boolean worksOn(Schema rows, Config config) {
        return config.find(TABLES).map(names -> names.contains(rows.name())).orElse(true);
    }

    @Override
    public Optional<Schema> schemaAfter(Config config, Schema before, Context context) {
        return Optional.of(
                worksOn(before, config) ? new Projection(config, Optional.of(before), context).after() : before);
    }

    /** A misspelt table would leave its columns unmasked. */
    @Override
    public void checkSources(Config config, List<Schema> tables) {
        if (tables.isEmpty()
                || tables.stream().anyMatch(table -> table.columns().isEmpty())) {
            throw config.error(
                    COLUMNS,
                    "select needs to know the columns of its rows; list them in the reader, and put no script before it");
        }
        for (String name : config.find(TABLES).orElse(List.of())) {
            if (tables.stream().noneMatch(table -> table.name().equals(name))) {
                throw config.error(
                        TABLES, "the reader has no table " + name + "; give its name without schema and quotes");
            }
        }
    }

    @Override
    public Step step(Config config, TaskContext context) {
        // A replay may have only rows that are past it.
        return row -> {
            throw config.error(COLUMNS, "select needs to know the columns of its rows");
        };
    }

    @Override
    public Step step(Config config, Schema before, TaskContext context) {
        return worksOn(before, config) ? new Projection(config, Optional.of(before), context) : row -> true;
    }
}
