package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A sender that shows each row to the engine itself, and keeps none. */
public final class RowTap extends CellPacker {
    private final Consumer<Row> consumer;

    public RowTap(Converter converter, Consumer<Row> consumer) {
        super(converter);
        this.consumer = consumer;
    }

    @Override
    public void send() {
        try {
            if (survivesEdit()) {
                consumer.accept(openRow());
            }
        } finally {
            batch().discardOpenRow();
        }
    }

    /** These rows come from a target, so one that cannot be read is a failure. */
    @Override
    public void reject(DataException cause, List<? extends @Nullable String> original) {
        throw cause;
    }

    @Override
    public void source(String name, List<String> valueNames) {}

    @Override
    public void line(long number) {}

    @Override
    public void progress(double fraction) {}

    @Override
    public boolean wantsMark() {
        return false;
    }

    @Override
    public void mark(State remainder) {}
}
