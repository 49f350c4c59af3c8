package io.dataxosgi.kit.jdbc.contract;

import java.io.IOException;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guarantees, for a dialect that has the standard's MERGE and keys, and whose messages the kit does not know. */
public interface StandardGuaranteeContract extends GuaranteeContract {

    /** A load does not go on from the middle of a text key. */
    @Override
    @ParameterizedTest
    @ValueSource(strings = {"", "n", "born"})
    default void resumedLoadLandsEveryRowOnceAndRunsPreSqlOnce(String splitPk) throws IOException {
        GuaranteeContract.super.resumedLoadLandsEveryRowOnceAndRunsPreSqlOnce(splitPk);
    }

    /** There is no mode {@code replace}. */
    @Override
    @ParameterizedTest
    @CsvSource({"update (id), 1|b 2|d", "insert ignore, 1|old 2|c"})
    default void atomicLoadKeepsTheWriteMode(String mode, String expected) {
        GuaranteeContract.super.atomicLoadKeepsTheWriteMode(mode, expected);
    }

    @Override
    @Disabled("the column is taken from the server's message, and H2 has its own")
    @ParameterizedTest
    @ValueSource(strings = "none")
    default void rowThatTheDatabaseRefusesIsKeptWithItsColumn(String guarantee) {
        GuaranteeContract.super.rowThatTheDatabaseRefusesIsKeptWithItsColumn(guarantee);
    }
}
