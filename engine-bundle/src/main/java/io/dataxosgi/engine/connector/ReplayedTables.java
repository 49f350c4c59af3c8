package io.dataxosgi.engine.connector;

import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.row.Schema;
import java.util.Map;

/** The job of a reader of rejected rows. Its schemas are those that the writer gets. */
public interface ReplayedTables extends Reader.Job {
    /** By table, those that the first transformer gets. */
    Map<String, Schema> inputs();
}
