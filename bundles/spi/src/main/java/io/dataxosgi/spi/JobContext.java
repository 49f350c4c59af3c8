package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** What the engine offers the job-wide part of a reader or writer. */
@ProviderType
public interface JobContext extends LoadContext {
    /** The name of the plugin on the other side, for messages. Decide by {@link #peerTraits}. */
    String peerName();

    /** The parameters of the plugin on the other side, for a port of a DataX plugin that knows them. */
    Config peerConfig();

    /** For a reader's {@code split}: what the writer says by {@link Writer.Job#needsWholeSources}. */
    boolean writerNeedsWholeSources();

    /** For a reader's {@code split}: what the writer says by {@link Writer.Job#prefersFewTasks}. */
    boolean writerPrefersFewTasks();

    /** For a writer, the reader's schemas. Empty if unknown, as when transformers may reshape the rows. */
    List<Schema> sourceSchemas();

    /** For a writer, the {@linkplain Schema#name name} of each of the reader's tables, also where no schema is known. */
    Map<String, String> sourceTables();

    /** For a writer, the reader's {@link Reader.Job#definitions}. */
    State sourceDefinitions();

    /** How many channels the job asks for. */
    int channels();

    /** What the tasks passed to {@link TaskContext#message}, by key. Complete once all have ended. */
    Map<String, List<String>> messages();

    /** Adds a line to the summary of a successful run, such as where the rows went. */
    void note(String line);

    /** Whether this run continues an earlier one, and so calls {@code resume} in place of prepare and split. */
    boolean isResumed();

    /** Whether the next run completes a commit that this one leaves half done. That needs no guarantee. */
    default boolean isJournalled() {
        return guarantee() != Guarantee.NONE;
    }

    /** Whether this load replaces an unfinished one. If not, a writer that finds rows of another refuses the job. */
    boolean isRestarted();

    /** For a writer's commit that is about to publish. What an earlier try at it rejected is forgotten. */
    LateRejections lateRejections();

    /**
     * For a writer, before anything is written: fails if a column of the reader's would be misread as a kind, and warns
     * if it may have more digits than the target keeps.
     *
     * @param scale the digits that the target keeps after the point, of a number or a second; -1 for all
     */
    default void checkColumn(int index, String name, Kind kind, int scale) {
        Rounding rounding = rounding(index, name);
        for (Schema schema : sourceSchemas()) {
            if (index >= schema.columns().size()) {
                continue;
            }
            Schema.Column source = schema.columns().get(index);
            // A database's bits travel as their digits, and 101 is no hundred and one.
            if (source.kind() == Kind.TEXT && source.type().matches("bit\\(\\d+\\)|varbit") && kind != Kind.TEXT) {
                throw new JobException("column " + source.name() + " holds bits, which " + name
                        + " would misread; give that a type of text, or read the column as a number, such as "
                        + source.name() + "::bigint");
            }
            if (scale >= 0 && source.scale() > scale && !rounding.isAllowed()) {
                warn("column " + name + " is narrower than its source: it keeps " + scale
                        + " digits after the point, so a value with more is dirty; " + rounding.advice());
            }
        }
    }
}
