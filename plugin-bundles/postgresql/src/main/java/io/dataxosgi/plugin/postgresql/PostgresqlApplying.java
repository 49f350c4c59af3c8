package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.changes.ApplySupport;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Applies changes as PostgreSQL's own replication does, in the role of a replica. */
final class PostgresqlApplying implements ApplySupport {
    @Override
    public Optional<String> bypassRules(Session session) throws SQLException {
        try {
            session.execute("SET session_replication_role = replica");
            return Optional.empty();
        } catch (SQLException e) {
            if (session.classify(e) != Fault.DENIED) {
                throw e;
            }
            String user = session.texts("SELECT quote_ident(current_user)").get(0);
            if (session.texts("SHOW session_replication_role").contains("replica")) {
                return Optional.empty();
            }
            return Optional.of(
                    ServerInfo.isAtLeast(session.jdbc(), 15, 0)
                            ? "GRANT SET ON PARAMETER session_replication_role TO " + user
                            : "ALTER ROLE " + user + " SET session_replication_role = replica");
        }
    }

    /** A foreign key is a pair of triggers. */
    @Override
    public boolean hasRules(Session session, String table) throws SQLException {
        return !PostgresqlCatalog.ask(
                        session,
                        table,
                        "SELECT 1 FROM pg_trigger WHERE tgrelid = to_regclass(?) AND tgenabled = 'O' LIMIT 1")
                .isEmpty();
    }

    @Override
    public void commitDurably(Session session) throws SQLException {
        if (session.texts("SHOW synchronous_commit").contains("off")) {
            session.execute("SET synchronous_commit = local");
        }
    }

    @Override
    public List<String> grantsOn(Session session, String table) throws SQLException {
        return PostgresqlCatalog.ask(session, table, """
        SELECT format('GRANT %s %s ON %s TO %s %s', privilege_type, part, c.oid::regclass,
          CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
        FROM pg_class c, LATERAL (SELECT '' AS part, relacl AS acl UNION ALL
          SELECT format('(%I)', attname), attacl FROM pg_attribute WHERE attrelid = c.oid AND NOT attisdropped) lists, aclexplode(acl)
        WHERE c.oid = to_regclass(?) AND grantee <> relowner""");
    }

    /** A partitioned table has no rows but those of its partitions. */
    @Override
    public String alone(Session session, String table) throws SQLException {
        return PostgresqlCatalog.ask(session, table, "SELECT relkind FROM pg_class WHERE oid = to_regclass(?)")
                        .contains("r")
                ? "ONLY " + table
                : table;
    }

    /** Some types have no equality, and that of others overlooks differences. A null is no match for a row of nulls. */
    @Override
    public String sameAs(String column, String type) {
        return column + "::text COLLATE \"C\" IS NOT DISTINCT FROM CAST(? AS " + type + ")::text";
    }

    @Override
    public String deleteSome(String table, String condition) {
        return "DELETE FROM " + table + " WHERE (tableoid, ctid) IN (SELECT tableoid, ctid FROM " + table + " WHERE "
                + condition + " LIMIT ?)";
    }
}
