package io.dataxosgi.engine.registry;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The readers and writers of DataX that may be missing here, and the nearest way to do without each. */
final class DataxSubstitutes {
    private static final String MYSQL = "use mysqlKIND with a jdbc:mysql: URL, as the server speaks MySQL's protocol";
    private static final String POSTGRESQL =
            "use postgresqlKIND with a jdbc:postgresql: URL, as the server speaks PostgreSQL's protocol";
    private static final String JDBC = "put the system's JDBC driver into deploy/, and use rdbmsKIND";
    private static final String FILES = "use txtfileKIND on local text files, and copy them with ";
    private static final String EXPORT = "use txtfileKIND on CSV files, and move them with ";
    private static final String OWN_TOOL = EXPORT + "the system's own tools";

    private static final List<Family> FAMILIES = List.of(
            new Family("drds(reader|writer)|(adbmysql|ads|selectdb)writer|(doris|starrocks)(reader|writer)", MYSQL),
            new Family("oceanbasev10(reader|writer)", MYSQL + "; for an Oracle tenant, " + JDBC),
            new Family("(adbpg|hologresjdbc)writer", POSTGRESQL),
            new Family("(oracle|sqlserver|clickhouse|gaussdb|kingbasees|sybase|tdengine)(reader|writer)", JDBC),
            new Family("hbase(11|20)xsql(reader|writer)|(oscar|databend)writer", JDBC),
            new Family("hdfs(reader|writer)", FILES + "hdfs dfs; for a Hive table, " + JDBC),
            new Family("ftp(reader|writer)", FILES + "an FTP or SFTP client"),
            new Family("oss(reader|writer)", FILES + "ossutil"),
            new Family("mongodb(reader|writer)", EXPORT + "mongoexport or mongoimport"),
            new Family("cassandra(reader|writer)", EXPORT + "COPY in cqlsh"),
            new Family("odps(reader|writer)", JDBC + ", or " + EXPORT + "the tunnel command"),
            new Family("(hbase094x|hbase11x|obhbase|ots|datahub|loghub|tsdb|gdb)(reader|writer)", OWN_TOOL),
            new Family("(otsstream|opentsdb)reader|(elasticsearch|kudu|neo4j|milvus|ocs)writer", OWN_TOOL));

    private record Family(String names, String advice) {}

    private DataxSubstitutes() {}

    /** Empty unless DataX has a plugin of this kind and name. */
    static Optional<String> substituteFor(String kind, String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return FAMILIES.stream()
                .filter(family -> lower.endsWith(kind) && Pattern.matches(family.names(), lower))
                .findFirst()
                .map(family -> family.advice().replace("KIND", kind));
    }
}
