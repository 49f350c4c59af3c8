package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The first job that a user runs. */
class QuickstartIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @ParameterizedTest
    @EnumSource
    void itSaysWhereTheResultIsAndCanBeRepeated(Host host, @TempDir Path folder) throws Exception {
        Path examples = Path.of(System.getProperty("examples"));
        Files.createDirectories(folder.resolve("examples/data"));
        for (String file : List.of("quickstart.json", "data/products.csv")) {
            Files.copy(examples.resolve(file), folder.resolve("examples").resolve(file));
        }
        Path database = folder.resolve("examples/out/quickstart.db");

        for (int run = 0; run < 2; run++) {
            Result result = host.execute(DATAX, folder, "run", "examples/quickstart.json", "--report", "report.json")
                    .expect(0);

            assertThat(result.out()).contains(database.toString());
            assertThat(result.text()).doesNotContainIgnoringCase("warn").doesNotContain("SLF4J");
            long read = Jobs.report(folder.resolve("report.json"))
                    .get("recordsRead")
                    .getAsLong();
            assertThat(rowsIn(database)).isPositive().isEqualTo(read);
        }
        assertThat(DATAX.get().temporaryFolder()).isEmptyDirectory();
    }

    private static long rowsIn(Path database) throws Exception {
        String count =
                "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute('select count(*) from products').fetchone())";
        return Long.parseLong(DATAX.get()
                .program("python3", "-c", count, database.toString())
                .run()
                .expect(0)
                .out()
                .strip());
    }
}
