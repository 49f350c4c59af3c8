package io.dataxosgi.kit.jdbc.contract;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.contract.ConnectorContract;
import io.dataxosgi.testkit.contract.Table;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** The contract of all connectors, on SQL tables. */
public interface TableContract extends ConnectorContract {
    TestDatabase db();

    /** The type of a column for a kind; by default, that of standard SQL. */
    default String typeOf(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> "boolean";
            case LONG -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL -> "decimal(38,12)";
            case NULL, TEXT -> "varchar(10000)";
            case BYTES -> "blob";
            case DATE -> "date";
            case TIME -> "time(" + fractionDigits() + ")";
            case DATE_TIME -> "timestamp(" + fractionDigits() + ")";
            case INSTANT -> "timestamp(" + fractionDigits() + ") with time zone";
        };
    }

    @Override
    default TestEngine engine() {
        return db().engine();
    }

    /** The table has no unique key, which would hide a doubled row. */
    @Override
    default Table create(List<Kind> columns) {
        String name = "t" + UUID.randomUUID().toString().replace("-", "");
        StringJoiner definition = new StringJoiner(", ", "CREATE TABLE " + name + " (", ")");
        for (int i = 0; i < columns.size(); i++) {
            String check = columns.get(i) == Kind.TEXT ? refusingMisfit("c" + i) : "";
            definition.add("c" + i + " " + typeOf(columns.get(i)) + check);
        }
        db().execute(definition.toString());
        return Table.writtenBy(db().writer(), db().table(name))
                .readBy(db().reader(), db().table(name, "splitPk", "c0"));
    }

    /** What follows the type of a text column, so that the server refuses the {@link #misfit}. */
    default String refusingMisfit(String column) {
        return " CHECK (" + column + " <> '" + misfit() + "')";
    }

    @Override
    default Object misfit() {
        return "misfit";
    }

    @Override
    default int fractionDigits() {
        return 6;
    }

    /** Whether a value is anything but NaN or an infinity. */
    static boolean isFinite(Object value) {
        return !(value instanceof Double number) || Double.isFinite(number);
    }

    /** PostgreSQL's types. */
    interface OnPostgresql extends TableContract {
        @Override
        default String typeOf(Kind kind) {
            return kind == Kind.BYTES ? "bytea" : TableContract.super.typeOf(kind);
        }

        @Override
        default boolean holds(Object value) {
            return !(value instanceof String text && text.contains("\0"));
        }
    }

    /** The types of MySQL and MariaDB. */
    interface OnMysql extends TableContract {
        @Override
        default String typeOf(Kind kind) {
            return switch (kind) {
                case BOOLEAN -> "bit(1)";
                case FLOAT -> "float";
                case TEXT -> "text CHARACTER SET utf8mb4";
                case DATE_TIME -> "datetime(6)";
                case INSTANT -> "timestamp(6) NULL";
                default -> TableContract.super.typeOf(kind);
            };
        }

        @Override
        default boolean holds(Object value) {
            return isFinite(value) && !(value instanceof Instant instant && instant.getEpochSecond() < 0);
        }
    }

    /** SQLite has numbers of 64 bits, text and bytes, and keeps everything else as text. */
    interface OnSqlite extends TableContract {
        @Override
        default String typeOf(Kind kind) {
            return kind == Kind.DECIMAL || kind == Kind.INSTANT ? "text" : TableContract.super.typeOf(kind);
        }

        @Override
        default boolean keepsKind(Kind kind) {
            return kind == Kind.LONG || kind == Kind.TEXT || kind == Kind.BYTES;
        }

        @Override
        default int fractionDigits() {
            return 9;
        }
    }
}
