package io.dataxosgi.packaging;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/**
 * {@code Archives FOLDER VERSION TIME SMALL} packs an installation twice: whole, and with only the plugins that SMALL
 * lists. A plugin is both in {@code deploy/} and in the Maven repository {@code system/}, from which a stock Karaf
 * installs its feature. Hard links, which Maven's assembly plugin cannot write, store it once.
 */
public final class Archives {
    private final Path home;
    private final String version;
    private final FileTime time;
    private final Map<String, PluginJar> plugins;

    /** From each plugin's place in {@code system/} to that in {@code deploy/}. */
    private final Map<Path, Path> links = new HashMap<>();

    private Archives(Path home, String version, FileTime time) throws IOException {
        this.home = home;
        this.version = version;
        this.time = time;
        plugins = PluginJar.findAll(version);
    }

    public static void main(String[] arguments) throws IOException {
        Archives archives =
                new Archives(Path.of(arguments[0]), arguments[1], FileTime.from(Instant.parse(arguments[2])));
        Set<String> leftOut = new HashSet<>(archives.plugins.keySet());
        archives.keep(List.of(arguments[3].split("\\s*,\\s*")), leftOut);
        archives.link();
        archives.pack("datax-small", leftOut);
        // Last, since ./datax takes it as the sign of a finished build.
        archives.pack("datax-osgi", Set.of());
    }

    private void keep(List<String> artifactIds, Set<String> leftOut) {
        for (String id : artifactIds) {
            PluginJar plugin = requireNonNull(plugins.get(id), "there is no plugin " + id);
            if (leftOut.remove(id)) {
                keep(plugin.needs(), leftOut);
            }
        }
    }

    private void link() throws IOException {
        for (String id : plugins.keySet()) {
            Path folder = Files.createDirectories(home.resolve("system/io/dataxosgi/" + id + "/" + version));
            Path jar = home.resolve("deploy/" + id + ".jar");
            links.put(Files.createLink(folder.resolve(id + "-" + version + ".jar"), jar), jar);
        }
    }

    private void pack(String product, Set<String> leftOut) throws IOException {
        String root = product + "-" + version;
        Path draft = home.resolveSibling(root + ".part");
        try (var tar = new TarArchiveOutputStream(
                        new GZIPOutputStream(Files.newOutputStream(draft), 1 << 16), "UTF-8");
                Stream<Path> files = Files.walk(home)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            // Sorted, deploy/ comes before the links to it.
            for (Path file : files.sorted().toList()) {
                Stream<String> steps =
                        Stream.of(home.relativize(file).toString().split("/|\\.jar$"));
                if (steps.noneMatch(leftOut::contains)) {
                    add(tar, root + "/", file);
                }
            }
        }
        Files.move(draft, home.resolveSibling(root + ".tar.gz"));
    }

    private void add(TarArchiveOutputStream tar, String root, Path file) throws IOException {
        Path original = links.get(file);
        boolean folder = Files.isDirectory(file);
        byte type = folder ? TarConstants.LF_DIR : original == null ? TarConstants.LF_NORMAL : TarConstants.LF_LINK;
        String name = root + home.relativize(file);
        TarArchiveEntry entry = new TarArchiveEntry(folder && !name.endsWith("/") ? name + "/" : name, type);
        entry.setMode(Files.isExecutable(file) ? 0755 : 0644);
        entry.setModTime(time);
        entry.setLinkName(original == null ? "" : root + home.relativize(original));
        entry.setSize(type == TarConstants.LF_NORMAL ? Files.size(file) : 0);
        tar.putArchiveEntry(entry);
        if (entry.getSize() > 0) {
            Files.copy(file, tar);
        }
        tar.closeArchiveEntry();
    }
}
