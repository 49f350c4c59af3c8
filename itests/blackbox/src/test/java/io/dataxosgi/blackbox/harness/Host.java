package io.dataxosgi.blackbox.harness;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The two places in which a user can type a command. */
public enum Host {
    FELIX {
        @Override
        public Result execute(SharedInstallation datax, Path folder, String... words) throws Exception {
            return datax.get()
                    .bin("datax", words)
                    .with("JAVA_OPTS", HEAP)
                    .in(folder)
                    .run();
        }
    },
    KARAF {
        @Override
        public Result execute(SharedInstallation datax, Path folder, String... words) throws Exception {
            String arguments = Stream.of(words).skip(1).map(Host::quote).collect(Collectors.joining(" "));
            return datax.server()
                    .shell("cd " + quote(folder.toString()) + "\ndatax:" + words[0] + " " + arguments + "\n");
        }
    };

    public static final String HEAP = "-Xmx256m";

    public abstract Result execute(SharedInstallation datax, Path folder, String... words) throws Exception;

    private static String quote(String word) {
        return '"' + word.replaceAll("[\"\\\\$]", "\\\\$0") + '"';
    }
}
