package io.dataxosgi.plugin.stream;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Schema;
import java.util.Collections;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Generates rows of constant and random values, the same number on every channel. */
@Component
@DataxPlugin("streamreader")
public final class StreamReader implements Reader {
    private static final Parameter<Long> SLICE_RECORD_COUNT = Parameter.longInteger(
                    "sliceRecordCount", "The number of rows that each channel generates.", 1, Long.MAX_VALUE)
            .required();
    private static final Parameter<List<Config>> COLUMN = Parameter.object(
                    "column",
                    "The columns to generate.",
                    GeneratedColumn.TYPE,
                    GeneratedColumn.VALUE,
                    GeneratedColumn.RANDOM,
                    GeneratedColumn.DATE_FORMAT)
            .list()
            .required();
    private static final int ROWS_PER_PROGRESS_REPORT = 1024;

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Generates rows of constant or random values.", SLICE_RECORD_COUNT, COLUMN);
    }

    @Override
    public void validate(Config config, Validation validation) {
        for (Config column : config.get(COLUMN)) {
            try {
                GeneratedColumn.of(column, validation);
            } catch (IllegalArgumentException | DataException e) {
                validation.error(column.place(), String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    public Job job(Config config, JobContext context) {
        return new Job() {
            @Override
            public List<Schema> schemas() {
                List<Schema.Column> columns = columns(config, context).stream()
                        .map(column -> new Schema.Column("", column.kind()))
                        .toList();
                return List.of(new Schema("", columns, List.of()));
            }

            @Override
            public List<Split> split(int advice) {
                return Collections.nCopies(advice, Split.of(State.EMPTY));
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        long count = config.get(SLICE_RECORD_COUNT);
        List<GeneratedColumn> columns = columns(config, context);
        return out -> {
            for (long sent = 0; sent < count; sent++) {
                if (sent % ROWS_PER_PROGRESS_REPORT == 0) {
                    out.progress((double) sent / count);
                }
                for (GeneratedColumn column : columns) {
                    column.generator().accept(out);
                }
                out.send();
            }
        };
    }

    private static List<GeneratedColumn> columns(Config config, Context context) {
        return config.get(COLUMN).stream()
                .map(column -> GeneratedColumn.of(column, context))
                .toList();
    }
}
