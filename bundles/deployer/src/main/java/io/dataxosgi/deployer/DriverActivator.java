package io.dataxosgi.deployer;

import io.dataxosgi.spi.JdbcDriver;
import java.lang.reflect.Modifier;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Dictionary;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Publishes the drivers of a wrapped jar. This class is copied into the wrapper, because {@code DriverManager} lets
 * only a driver's own class loader take it off its list. So it must use no other class of the deployer.
 */
public final class DriverActivator implements BundleActivator {
    static final String JAR_HEADER = "DataX-Driver-Jar";
    static final String CLASSES_HEADER = "DataX-Driver-Classes";

    @Override
    public void start(BundleContext context) throws ReflectiveOperationException, SQLException {
        Dictionary<String, String> headers = context.getBundle().getHeaders();
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(getClass().getClassLoader());
        try {
            for (String name : headers.get(CLASSES_HEADER).split(",")) {
                Class<?> type = context.getBundle().loadClass(name);
                if (Driver.class.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())) {
                    Driver driver = (Driver) type.getConstructor().newInstance();
                    context.registerService(JdbcDriver.class, new JdbcDriver(headers.get(JAR_HEADER), driver), null);
                }
            }
            if (context.getBundle().getRegisteredServices() == null) {
                throw new ClassNotFoundException("it is neither an OSGi bundle nor a JDBC driver");
            }
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            deregister();
            throw e;
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    @Override
    public void stop(BundleContext context) throws ReflectiveOperationException, SQLException {
        deregister();
        try {
            // Connector/J's thread would hold the class loader for ever.
            Class<?> cleaner = context.getBundle().loadClass("com.mysql.cj.jdbc.AbandonedConnectionCleanupThread");
            if (cleaner.getClassLoader() == getClass().getClassLoader()) {
                cleaner.getMethod("uncheckedShutdown").invoke(null);
            }
        } catch (ClassNotFoundException e) {
            // It is another driver.
        }
    }

    /** Never while the driver may still be used: Oracle's takes it as the order to shut down. */
    private void deregister() throws SQLException {
        for (Driver driver : DriverManager.drivers().toList()) {
            if (driver.getClass().getClassLoader() == getClass().getClassLoader()) {
                DriverManager.deregisterDriver(driver);
            }
        }
    }
}
