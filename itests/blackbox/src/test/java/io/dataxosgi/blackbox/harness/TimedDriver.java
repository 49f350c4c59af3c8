package io.dataxosgi.blackbox.harness;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.logging.Logger;

/** Like Oracle's driver, it needs a timer that it ends when it is deregistered. It has no database to connect to. */
public final class TimedDriver extends TimerTask implements Driver {
    private static final Timer TIMER = new Timer(true);

    static {
        try {
            DriverManager.registerDriver(new TimedDriver(), TIMER::cancel);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public Connection connect(String url, Properties info) throws SQLException {
        TIMER.schedule(new TimedDriver(), 0);
        throw new SQLException("the timer runs");
    }

    @Override
    public void run() {}

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith("jdbc:timed:");
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
