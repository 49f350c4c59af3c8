package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.settings.JobKeys;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a node needs to work for a job.
 *
 * @param plugins the version of each, by name
 * @param drivers the jars of the plain JDBC drivers, if the job uses any
 * @param paths those that its plugins have resolved
 */
record NodeRequirements(Map<String, String> plugins, List<String> drivers, Set<Path> paths) {
    /** The plugins and drivers that a node does not have. */
    List<String> lackedBy(Worker.Standing node) {
        return Stream.concat(
                        plugins.entrySet().stream()
                                .filter(plugin -> !node.plugins()
                                        .getOrDefault(plugin.getKey(), List.of())
                                        .contains(plugin.getValue()))
                                .map(plugin -> plugin.getKey() + " " + plugin.getValue()),
                        drivers.stream().filter(jar -> !node.drivers().contains(jar)))
                .toList();
    }

    /** A path that only the submitting node has. */
    Optional<Path> privatePath(Job job) {
        return paths.stream()
                .sorted()
                .filter(path -> !isShared(path, job.file(), job.environment().workingDirectory()))
                .findFirst();
    }

    static boolean isShared(Path path, JobFile file, Path workingDirectory) {
        return JobKeys.settingIn(file.config()).get(JobKeys.SHARED_PATHS).stream()
                .filter(folder -> !folder.isBlank())
                .anyMatch(folder -> path.normalize()
                        .startsWith(workingDirectory.resolve(folder).normalize()));
    }

    static String advice(Path path) {
        return path
                + " is on the submitting node's own disk; if all nodes see it, list its folder in job.setting.sharedPaths";
    }
}
