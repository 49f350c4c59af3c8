package io.dataxosgi.plugin.oracle;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.MergeWriteSupport;
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import java.util.List;
import java.util.stream.IntStream;

/** The driver sends a batch of inserts as one array, which is the bulk path. */
class OracleWriting extends MergeWriteSupport {
    OracleWriting(Catalog catalog) {
        super(catalog);
    }

    @Override
    protected String oneRow(Session session, InsertTarget target, List<Integer> key, String value) {
        return oneRow(target.columns(), StagingColumns.names(target.names().size()), value);
    }

    /** A date is bound as a TIMESTAMP, against which the index of a DATE key would be of no use. */
    static String oneRow(List<Column> columns, List<String> names, String value) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> (OracleMappings.isDate(columns.get(i)) ? "CAST(" + value + " AS DATE)" : value) + " "
                        + names.get(i))
                .collect(joining(", ", "(SELECT ", " FROM DUAL) datax_new"));
    }
}
