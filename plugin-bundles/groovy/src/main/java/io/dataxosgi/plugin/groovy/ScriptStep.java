package io.dataxosgi.plugin.groovy;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.core.transport.record.DefaultRecord;
import io.dataxosgi.plugin.groovy.rules.JobRules;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task's copy of a script. */
record ScriptStep(ScriptSource source, ScriptLoader loader, CompiledScript script, Context context)
        implements Transformer.Step {

    @Override
    public boolean apply(EditableRow row) throws InterruptedException {
        Column[] given = new Column[row.width()];
        Record record = new DefaultRecord();
        for (int i = 0; i < given.length; i++) {
            given[i] = Column.of(row, i);
            record.addColumn(given[i]);
        }
        Record result = evaluate(record, row);
        if (result == null) {
            return false;
        }
        row.resize(result.getColumnNumber());
        for (int i = 0; i < row.width(); i++) {
            Column column = result.getColumn(i);
            if (column == null) {
                row.set(i, null);
            } else if (i >= given.length || !column.equals(given[i]) || isMutable(column)) {
                row.set(i, column.cell());
            }
        }
        return true;
    }

    private static boolean isMutable(Column column) {
        return column.getType() == Column.Type.DATE || column.getType() == Column.Type.BYTES;
    }

    private @Nullable Record evaluate(Record record, EditableRow row) throws InterruptedException {
        try (JobRules rules = JobRules.enter(context, row)) {
            return script.evaluate(record);
        } catch (InterruptedException | JobException e) {
            throw e;
        } catch (Exception | AssertionError e) {
            String cause = e instanceof DataXException ? String.valueOf(e.getMessage()) : e.toString();
            throw new DataException(
                    "the script failed" + lineOf(e), cause.strip().replaceAll("\\s+", " "));
        }
    }

    private String lineOf(Throwable failure) {
        return Stream.of(failure.getStackTrace())
                .filter(frame -> ScriptSource.FILE_NAME.equals(frame.getFileName()))
                .map(frame -> source.codeLine(frame.getLineNumber()))
                .filter(line -> line > 0)
                .findFirst()
                .map(line -> " on line " + line)
                .orElse("");
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
