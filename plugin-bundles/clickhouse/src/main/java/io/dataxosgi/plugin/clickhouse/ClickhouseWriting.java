package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Sends each batch as one block of RowBinary. */
final class ClickhouseWriting extends WriteSupport {
    ClickhouseWriting(Catalog catalog) {
        super(catalog);
    }

    @Override
    public RowLoader inserts(Session session, InsertTarget target, RowEncoder encoder, List<ColumnMapping> columns) {
        return new BinaryRows(session, target, encoder);
    }

    /** It is the same way, without the limit on a batch of inserts. */
    @Override
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder) {
        return Optional.of(new BinaryRows(session, target, encoder));
    }

    /** An insert of no rows shows the right to insert. */
    @Override
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        ClickhouseConnection.of(session).insert(target, new WriteBuffer());
    }

    /** Each insert makes a part that the server must merge. This stays below the million rows of one block. */
    @Override
    public long mostBatchBytes() {
        return 16 << 20;
    }
}
