package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Ending a session takes an administrator's right, so a new attempt waits for the locks of an old one. */
class OracleGuarantees implements GuaranteeSupport {

    private static final int NO_RIGHT = 1031;

    @Override
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        String query = "SELECT column_name FROM all_tab_columns WHERE owner = ? AND table_name = ? AND char_used = 'C'";
        boolean padded =
                target.columns().stream().anyMatch(column -> column.type().equals("char"));
        List<String> inCharacters = padded ? OracleCatalog.ask(session, target.table(), query) : List.of();
        return target.columns().stream()
                .map(column -> type(column, inCharacters.contains(column.name())))
                .toList();
    }

    @Override
    public void probeCreation(Session session, Catalog catalog, String ledger, String statement) throws SQLException {
        List<String> missing = TableRights.of(session, ledger).missing();
        if (!missing.isEmpty()) {
            throw new SQLException("the user lacks " + String.join(", ", missing), "42000", NO_RIGHT);
        }
    }

    /**
     * A varying length counts as characters here, so the target may still refuse a text for its bytes.
     *
     * @param inCharacters how a CHAR is filled with blanks, which must be as in the target
     */
    static String type(Column column, boolean inCharacters) {
        String digits = "(" + column.scale() + ")";
        return switch (column.type()) {
            case "number", "numeric", "decimal" ->
                OracleMappings.isFixed(column)
                        ? "NUMBER(" + column.size() + "," + column.scale() + ")"
                        : column.size() > 0 ? "FLOAT(" + column.size() + ")" : "NUMBER";
            case "varchar2", "character varying" -> "VARCHAR2(" + column.size() + " CHAR)";
            case "char" -> "CHAR(" + column.size() + (inCharacters ? " CHAR)" : " BYTE)");
            case "nchar", "nvarchar2", "raw" -> column.type() + "(" + column.size() + ")";
            case "timestamp", "timestamp with time zone", "timestamp with local time zone" ->
                column.type().replace("timestamp", "timestamp" + digits);
            case "intervalds" -> "INTERVAL DAY(9) TO SECOND" + digits;
            case "intervalym" -> "INTERVAL YEAR(9) TO MONTH";
            case "long" -> "CLOB";
            case "long raw" -> "BLOB";
            default -> column.type();
        };
    }

    @Override
    public OwnTypes ownTypes() {
        return new OwnTypes("CLOB", "VARCHAR2(?)", "VARCHAR2(4000)", "NUMBER(19)");
    }

    @Override
    public TemporaryTable temporaryTable() {
        String options = " ON COMMIT PRESERVE DEFINITION";
        return new TemporaryTable("ora$ptt_", "CREATE PRIVATE TEMPORARY TABLE", options, Optional.of("DELETE FROM"));
    }
}
