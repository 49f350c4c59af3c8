package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MySQL's statements for a table that follows its source. */
final class MysqlTableDdl extends TableDdl {
    MysqlTableDdl() {
        super(Integer.MAX_VALUE, " ENGINE = InnoDB DEFAULT CHARACTER SET utf8mb4");
    }

    /** It must say all of the column again. An enum, a set or a year would lose its rule. */
    @Override
    public Optional<String> widening(Session session, String table, String column, String type) throws SQLException {
        String plain = type.replaceFirst(" (NULL|DEFAULT).*", "");
        Pattern definition = Pattern.compile(
                "(?m)^  " + Pattern.quote(session.quote(column))
                        + " (\\w*int|decimal|float|(?:var)?(?:char|binary)|time|datetime|timestamp)\\b(\\([\\d,]+\\))?( unsigned)?(.*?),?$");
        Matcher line = definition.matcher(String.valueOf(session.connection()
                .rows("SHOW CREATE TABLE " + table, 2)
                .get(0)
                .get(1)));
        if (!line.find() || (line.group(3) != null && line.group(1).equals("bigint")) || plain.endsWith("unsigned")) {
            return Optional.empty();
        }
        boolean moment = line.group(1).contains("time");
        String digits = plain.replaceFirst("^\\w+", "");
        String rest = moment
                ? line.group(4).replaceAll("(?i)current_timestamp(\\(\\d?\\))?", "CURRENT_TIMESTAMP" + digits)
                : line.group(4);
        return Optional.of("ALTER TABLE " + table + " MODIFY " + session.quote(column) + " "
                + (moment ? line.group(1) + digits : plain) + rest);
    }
}
