package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.util.List;

/** Ending a session takes an administrator's right, so a new attempt waits for the locks of an old one. */
class OracleGuarantees extends GuaranteeSupport {

    private static final int NO_RIGHT = 1031;

    OracleGuarantees(Catalog catalog) {
        super(catalog);
    }

    @Override
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        List<String> inCharacters =
                target.columns().stream().anyMatch(column -> column.type().equals("char"))
                        ? OracleCatalog.ask(
                                session,
                                target.table(),
                                "SELECT column_name FROM all_tab_columns WHERE owner = ? AND table_name = ? AND char_used = 'C'")
                        : List.of();
        return target.columns().stream()
                .map(column -> type(column, inCharacters.contains(column.name())))
                .toList();
    }

    @Override
    public void probeCreation(Session session, String ledger, String statement) throws SQLException {
        List<String> missing = TableRights.of(session, ledger).missing();
        if (!missing.isEmpty()) {
            throw new SQLException("the user lacks " + String.join(", ", missing), "42000", NO_RIGHT);
        }
    }

    @Override
    public String textType() {
        return "CLOB";
    }

    @Override
    public String textType(int length) {
        return "VARCHAR2(" + length + ")";
    }

    @Override
    public String sourceType() {
        return textType(4000);
    }

    @Override
    public String longType() {
        return "NUMBER(19)";
    }

    @Override
    public String temporaryName(String name) {
        return "ora$ptt_" + name;
    }

    @Override
    public String temporaryTable(String name, String definitions) {
        return "CREATE PRIVATE TEMPORARY TABLE " + name + " (" + definitions + ") ON COMMIT PRESERVE DEFINITION";
    }

    @Override
    public String emptying(String table) {
        return "DELETE FROM " + table;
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
}
