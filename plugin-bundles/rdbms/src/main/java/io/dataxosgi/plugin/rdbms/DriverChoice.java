package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;

/** Finds the operator's driver for a URL. */
final class DriverChoice {
    static final Parameter<String> DRIVER_JAR = Parameter.text(
                    "driverJar", "The file name of the driver in deploy/, if several accept the URL.")
            .orElse("");
    static final Parameter<String> DRIVER =
            Parameter.text("driver", "Has no effect: the URL and driverJar choose the driver.");

    private DriverChoice() {}

    /** One jar may hold several drivers for a URL, such as under an old and a new name; the first serves. */
    static Driver of(Config config, JdbcUrl url, List<JdbcDriver> drivers) {
        String wanted = config.get(DRIVER_JAR).strip();
        List<JdbcDriver> accepting =
                drivers.stream().filter(driver -> accepts(driver, url)).toList();
        List<JdbcDriver> chosen = accepting.stream()
                .filter(driver -> wanted.isEmpty() || driver.jar().equals(wanted))
                .toList();
        if (jars(chosen).size() == 1) {
            return chosen.get(0).driver();
        }
        String candidates = String.join(", ", jars(accepting));
        if (!chosen.isEmpty()) {
            throw config.error(
                    DRIVER_JAR,
                    "several drivers accept " + url + ": " + candidates
                            + "; name one in driverJar, or remove the others from deploy/");
        }
        if (!accepting.isEmpty()) {
            String problem = jars(drivers).contains(wanted) ? " does not accept " + url : " is not a driver in deploy/";
            throw config.error(DRIVER_JAR, wanted + problem + "; name a jar that accepts the URL: " + candidates);
        }
        throw new JobException(config.place() + ": no driver accepts " + url + " (deploy/ has "
                + (drivers.isEmpty() ? "none" : String.join(", ", jars(drivers)))
                + "); check jdbcUrl, or put the database's JDBC driver jar into deploy/");
    }

    /** A driver that fails here must not stop the jobs of other databases. */
    private static boolean accepts(JdbcDriver candidate, JdbcUrl url) {
        try {
            return new DriverCalls(candidate.driver()).driver().acceptsURL(url.text());
        } catch (SQLException | RuntimeException | LinkageError e) {
            return false;
        }
    }

    private static List<String> jars(List<JdbcDriver> drivers) {
        return drivers.stream().map(JdbcDriver::jar).distinct().sorted().toList();
    }
}
