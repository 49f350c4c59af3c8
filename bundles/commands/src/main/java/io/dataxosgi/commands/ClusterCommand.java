package io.dataxosgi.commands;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.display.Table;
import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.CommandLine;

/** Writes the settings and keys of a cluster's nodes. */
final class ClusterCommand extends Command {
    private static final Pattern ADDRESS =
            Pattern.compile("([a-z0-9][a-z0-9._-]{0,252}|\\[[0-9a-f:.]{2,45}]):([1-9][0-9]{3,4})");
    private static final int LEAST_PORT = 1024;
    private static final int MOST_PORT = 65_535;
    private static final int DATA_PORT_OFFSET = 100;
    private static final String SETTINGS = """
            # This server as a node of its cluster, for the feature datax-cluster. Its key is in cluster.p12.

            # Where it listens, and how the others reach it.
            address = %s

            # Its second port. If that is taken, the next free one of twenty is used.
            dataPort = %d

            members = %s

            # The channels that keep this node fully busy, which decides its share. The default is its number of cores.
            # capacity = 8

            # A limit on all distributed jobs on this node together.
            # maxRecordsPerSecond = 0

            # How long a node may be silent before its tasks move. Give all nodes the same.
            # failureSeconds = 10
            """;

    private record Member(String host, int port) {
        @Override
        public String toString() {
            return host + ":" + port;
        }
    }

    ClusterCommand() {
        super(
                "cluster",
                "init DIR HOST:PORT...",
                "Write a folder DIR/node-N for each address, to be copied over that node's etc/.");
    }

    @Override
    public List<String> operandChoices(Supplier<JobService> engine, int position) {
        return position == 0 ? List.of("init") : List.of();
    }

    @Override
    public boolean takesFile(int position) {
        return position == 1;
    }

    @Override
    int run(CommandLine line, Console console) throws MisuseException, InterruptedException {
        List<String> words = line.getArgList();
        if (words.size() < 3
                || !words.get(0).equals("init")
                || ADDRESS.matcher(words.get(1)).matches()) {
            throw new MisuseException("give init, a folder, and the HOST:PORT of each node");
        }
        List<Member> members = members(words.subList(2, words.size()));
        try {
            write(console.workingDirectory().resolve(words.get(1)), members, console);
        } catch (IOException | GeneralSecurityException | InvalidPathException e) {
            throw new JobException(
                    "cannot write the cluster's files in " + words.get(1) + " (" + e
                            + "); choose a new folder that you may write to",
                    e);
        }
        return ExitStatus.SUCCESS;
    }

    private static List<Member> members(List<String> addresses) throws MisuseException {
        List<Member> members = new ArrayList<>();
        for (String address : addresses) {
            Matcher parts = ADDRESS.matcher(address.toLowerCase(Locale.ROOT));
            int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
            if (port < LEAST_PORT || port > MOST_PORT) {
                throw new MisuseException("\"" + address + "\" is not HOST:PORT, with a port from 1024 to 65535");
            }
            Member member = new Member(parts.group(1), port);
            if (member.host().matches("0\\.0\\.0\\.0|\\[::]")) {
                throw new MisuseException(address + " names no machine; give the address by which the others reach it");
            }
            if (members.contains(member)) {
                throw new MisuseException(address + " is listed twice; each node needs an address of its own");
            }
            members.add(member);
        }
        return members;
    }

    private static void write(Path folder, List<Member> members, Console console)
            throws IOException, GeneralSecurityException, InterruptedException {
        CertificateAuthority authority = CertificateAuthority.in(folder);
        String all = members.stream().map(Member::toString).collect(joining(", "));
        Set<Member> taken = new HashSet<>(members);
        Table table = new Table("").add("FOLDER", "ADDRESS", "DATA PORT");
        for (Member member : members) {
            Path node = Files.createDirectories(folder.resolve("node-" + (members.indexOf(member) + 1)));
            int dataPort = dataPort(member, taken);
            authority.writeKeys(member.toString(), node.resolve("cluster.p12"));
            Files.writeString(node.resolve("io.dataxosgi.cluster.cfg"), SETTINGS.formatted(member, dataPort, all));
            table.add(node, member, dataPort);
        }
        console.out().print(table);
        console.out()
                .printf(
                        "%nCopy the files of each folder into that node's etc/, start it, and run \"feature:install datax-cluster\"."
                                + "%nKeep %s private: it signs the nodes that you add later.%n",
                        authority.file());
    }

    /** Several nodes may share a machine. */
    private static int dataPort(Member member, Set<Member> taken) {
        int port =
                member.port() + (member.port() + DATA_PORT_OFFSET > MOST_PORT ? -DATA_PORT_OFFSET : DATA_PORT_OFFSET);
        while (!taken.add(new Member(member.host(), port))) {
            port = port == MOST_PORT ? LEAST_PORT : port + 1;
        }
        return port;
    }
}
