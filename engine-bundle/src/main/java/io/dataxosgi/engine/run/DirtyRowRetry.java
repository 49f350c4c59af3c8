package io.dataxosgi.engine.run;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.load.LoadJournal;
import java.util.Optional;

/** Another try at the dirty rows that keep a resumed load from ending. */
public interface DirtyRowRetry {
    /** For a run that leaves them to the user. */
    DirtyRowRetry NONE = load -> Optional.empty();

    /** Returns the counts of the try, if the rows are now in the target. */
    Optional<Communication> retry(LoadJournal load);
}
