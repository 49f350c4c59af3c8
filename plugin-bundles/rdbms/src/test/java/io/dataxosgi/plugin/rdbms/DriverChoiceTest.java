package io.dataxosgi.plugin.rdbms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestRun;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Driver;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriverChoiceTest {
    private final Set<String> calls = ConcurrentHashMap.newKeySet();
    private TestEngine engine;

    @BeforeEach
    void createEngine(@TempDir Path folder) {
        engine = RdbmsSuite.engine(folder);
    }

    @Test
    void withoutDriversTheMessageSaysWhereOneGoes() {
        assertThat(read("").error())
                .contains("no driver accepts jdbc:h2:mem: (deploy/ has none)", "driver jar into deploy/")
                .doesNotContain("hunter2")
                .hasLineCount(1);
    }

    @Test
    void driversOfOtherDatabasesAreListed() {
        engine.with(new JdbcDriver("sqlite.jar", new org.sqlite.JDBC()))
                .with(new JdbcDriver("pg.jar", new org.postgresql.Driver()));
        assertThat(read("").error()).contains("deploy/ has pg.jar, sqlite.jar");
    }

    @Test
    void twoJarsForOneUrlNeedAChoice() {
        engine.with(watched("h2-1.jar"))
                .with(watched("h2-2.jar"))
                .with(new JdbcDriver("sqlite.jar", new org.sqlite.JDBC()));

        assertThat(read("").error()).contains("driverJar: several drivers accept", ": h2-1.jar, h2-2.jar; name one");
        assertThat(read("'driverJar': 'h2.jar',").error())
                .contains("h2.jar is not a driver in deploy/", "h2-1.jar, h2-2.jar");
        assertThat(read("'driverJar': 'sqlite.jar',").error())
                .contains("sqlite.jar does not accept", "h2-1.jar, h2-2.jar");
        read("'driverJar': 'h2-1.jar',").assertSucceeded();
        assertThat(calls).contains("h2-1.jar connect").doesNotContain("h2-2.jar connect");
    }

    @Test
    void twoDriversInOneJarNeedNoChoiceAndTheDriverKeyHasNoEffect() {
        engine.with(watched("h2.jar")).with(watched("h2.jar"));
        assertThat(read("'driver': 'no.such.Driver',").assertSucceeded().shown())
                .noneMatch(line -> line.contains("unknown key"));
    }

    @Test
    void everyCallHasTheDriversClassLoaderAsTheContexts() {
        engine.with(watched("h2.jar"));
        assertThat(read("").assertSucceeded().rows()).containsExactly(List.of(7L));
        assertThat(calls)
                .contains("h2.jar acceptsURL", "h2.jar next", "h2.jar close")
                .noneMatch(call -> call.endsWith("foreign loader"));
    }

    private TestRun read(String more) {
        return engine.read(
                "rdbmsreader",
                "{" + more + "'connection': [{'jdbcUrl': 'jdbc:h2:mem:;PASSWORD=hunter2', 'querySql': 'SELECT 7'}]}");
    }

    /** H2's driver, as if from a class loader of its own. */
    private JdbcDriver watched(String jar) {
        ClassLoader loader = new URLClassLoader(jar, new URL[0], getClass().getClassLoader());
        return new JdbcDriver(jar, (Driver) watch(loader, Driver.class, new org.h2.Driver()));
    }

    private Object watch(ClassLoader loader, Class<?> type, Object target) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            boolean own = Thread.currentThread().getContextClassLoader() == loader
                    || method.getDeclaringClass() == Object.class;
            calls.add(loader.getName() + " " + method.getName() + (own ? "" : " with a foreign loader"));
            Object result = method.invoke(target, arguments);
            return result != null && method.getReturnType().isInterface()
                    ? watch(loader, method.getReturnType(), result)
                    : result;
        };
        return Proxy.newProxyInstance(loader, new Class<?>[] {type}, handler);
    }
}
