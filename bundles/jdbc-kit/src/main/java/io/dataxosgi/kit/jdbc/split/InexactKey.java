package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import java.sql.SQLException;
import java.util.List;

/** A key whose ranges each exclude all before them, and from the middle of which no read goes on. */
record InexactKey(SplitKey cuts) implements KeyOrder {
    @Override
    public String key() {
        return cuts.key();
    }

    @Override
    public String isNull() {
        return cuts.isNull();
    }

    @Override
    public long estimatedRows(Session session, Selection rows) {
        return cuts.estimatedRows();
    }

    @Override
    public void probe(Session session, Selection rows) throws SQLException {
        cuts.probe(session, rows);
    }

    @Override
    public List<String> sample(Session session, Selection rows, int size) throws SQLException {
        return cuts.sample(session, rows, size);
    }

    @Override
    public boolean sortsAsItCompares() {
        return false;
    }
}
