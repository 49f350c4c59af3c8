package io.dataxosgi.plugin.groovy.rules;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.exception.DataXException;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Row;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rules of the job whose script runs on this thread. A script creates columns and date formats with no reference
 * to its job, so they can find it only here. Nothing stays behind between rows.
 */
public record JobRules(Context context, EditableRow row) implements AutoCloseable {
    private static final ThreadLocal<JobRules> CURRENT = new ThreadLocal<>();

    /** Puts a job's rules in force until they are closed. */
    public static JobRules enter(Context context, EditableRow row) {
        JobRules rules = new JobRules(context, row);
        CURRENT.set(rules);
        return rules;
    }

    @Override
    public void close() {
        CURRENT.remove();
    }

    /** Has the engine convert a value, in a spare cell after the row's last. */
    public static <T> @Nullable T convert(@Nullable Object value, BiFunction<Row, Integer, T> conversion) {
        if (value == null) {
            return null;
        }
        EditableRow row = current().row;
        int spare = row.width();
        try {
            row.set(spare, value);
            return conversion.apply(row, spare);
        } catch (DataException e) {
            throw new DataXException(e.getMessage());
        } finally {
            row.resize(spare);
        }
    }

    public static Temporal parseDate(String pattern, String text) {
        try {
            return current().context.datePattern(pattern).parse(text);
        } catch (DataException e) {
            throw new DataXException(e.getMessage());
        }
    }

    static ZoneId zone() {
        return current().context.zone("the script works with dates in the default zone");
    }

    private static JobRules current() {
        return requireNonNull(CURRENT.get(), "columns and dates work only on the script's own thread");
    }
}
