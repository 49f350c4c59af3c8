package io.dataxosgi.spi.change;

import io.dataxosgi.spi.State;
import java.util.List;

/**
 * What a source will send.
 *
 * @param definitions as {@link io.dataxosgi.spi.Reader.Job#definitions}
 * @param position the target stores it before it changes a table. It tells a later survey which tables are not whole
 */
public record Survey(Flow flow, List<SourceTable> tables, State definitions, Position position) {
    /** How much the rows of a stream say. */
    public enum Flow {
        /** Only inserts. One that is dirty may be passed over, as the job allows. */
        ROWS,
        /** The latest row of a key, or that it has none. They may come twice, and may be passed over too. */
        UPSERTS,
        /** Every change once and in order. To pass one over would leave the target wrong for good. */
        CHANGES
    }

    /**
     * What a survey is asked for.
     *
     * @param stale the tables that a {@link SurveyException} has named
     * @param recopy the patterns of those that the user wants copied afresh
     * @param wholeRows whether every row must have all of its cells, and every update its {@link Operation#BEFORE_UPDATE}
     * @param fills whether the target takes a {@link Operation#FILL}. If not, its old rows have null in a new column
     * @param cascades whether the target can do what a {@link Cascade} says
     */
    public record Request(
            Position from,
            List<String> stale,
            List<String> recopy,
            boolean wholeRows,
            boolean fills,
            boolean cascades) {}
}
