package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.connect.Fault;
import java.sql.SQLException;

/** What Oracle's error numbers mean. Its driver gives most of them a SQLSTATE that says nothing, or the wrong thing. */
final class OracleErrors {
    private OracleErrors() {}

    static Fault classify(SQLException error) {
        int code = error.getErrorCode();
        return switch (code) {
            case 1 -> Fault.DUPLICATE;
            // NULL, a view's check option, a check, and foreign keys.
            case 1400, 1402, 1407, 2290, 2291, 2292 -> Fault.CONSTRAINT;
            // Too large or too long, not a number, not hexadecimal, no partition for the value, not JSON.
            case 1401, 1426, 1438, 1461, 1465, 1722, 12899, 14300, 14400, 40441 -> Fault.BAD_VALUE;
            // A deadlock, and a transaction that cannot be serialized.
            case 60, 8177 -> Fault.CONFLICT;
            // A wrong or empty password, a locked or expired account, no right to log in.
            case 1005, 1017, 1045, 28000, 28001 -> Fault.LOGIN;
            case 1031, 1950, 41900 -> Fault.DENIED;
            // The session was killed, the server is starting or stopping, or the network failed.
            case 28,
                    1012,
                    1033,
                    1034,
                    1089,
                    1092,
                    2396,
                    3113,
                    3114,
                    3135,
                    12170,
                    12516,
                    12519,
                    12520,
                    12528,
                    12537,
                    12541,
                    17002,
                    17008,
                    17410,
                    17800,
                    17820 -> Fault.CONNECTION;
            case 900, 905, 906, 907, 911, 917, 920, 921, 923, 925, 926, 927, 928, 933, 936, 971, 3048, 3049 ->
                Fault.SYNTAX;
            default -> {
                if (code >= 1839 && code <= 1878) {
                    // Dates and intervals.
                    yield Fault.BAD_VALUE;
                }
                if (code >= 20000 && code <= 20999) {
                    // RAISE_APPLICATION_ERROR in a trigger.
                    yield Fault.CONSTRAINT;
                }
                yield Fault.ofSqlState(error) == Fault.CONNECTION ? Fault.CONNECTION : Fault.OTHER;
            }
        };
    }
}
