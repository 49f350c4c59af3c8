package io.dataxosgi.blackbox;

import static io.dataxosgi.blackbox.harness.CodeBlock.CHECKOUT;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.CodeBlock;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Types the commands of the manual's first pages, and expects the output that those pages show. */
class TutorialIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    private static final String FOLDER_ON_THE_PAGE = "/home/ada/datax";
    private static final Pattern SAVE = Pattern.compile("Save this as `(.+)`:$");

    @TempDir
    private Path folder;

    @Test
    void theTutorialGoesAsItIsWritten() throws Exception {
        // Stands for the page's "datax server", on free ports. It starts while the first steps run.
        DATAX.server();
        List<CodeBlock> blocks = CodeBlock.allOf("docs/tutorial.md");
        assertThat(blocks).anyMatch(block -> block.text().contains("$ datax run"));

        for (CodeBlock block : blocks) {
            Matcher save = SAVE.matcher(block.lead());
            if (save.find()) {
                Files.writeString(folder.resolve(save.group(1)), block.text());
            } else if (block.language().equals("console")) {
                type(block);
            } else {
                assertThat(block.text()).as("the one block that is not typed").isEqualTo("datax server\n");
            }
        }
    }

    @Test
    void bothReadmesOpenWithAJobOfTheExamplesAndItsOutput() throws Exception {
        Files.createSymbolicLink(folder.resolve("datax"), DATAX.get().resolve("bin/datax"));
        Files.createDirectories(folder.resolve("examples/data"));
        for (String file : List.of("examples/products.json", "examples/data/products.csv")) {
            Files.copy(CHECKOUT.resolve(file), folder.resolve(file));
        }
        List<CodeBlock> english = CodeBlock.allOf("README.md");

        assertThat(folder.resolve("examples/products.json"))
                .hasContent(english.get(0).text());
        type(english.get(1));
        assertThat(CodeBlock.allOf("README.zh.md"))
                .map(CodeBlock::text)
                .containsAll(english.stream().map(CodeBlock::text).toList());
    }

    /** Runs each line that starts with a prompt. It must fail if the page shows an error, and else succeed. */
    private void type(CodeBlock session) throws Exception {
        assertThat(session.text()).startsWith("$ ");
        for (String step : session.text().substring(2).split("(?m)^\\$ ")) {
            String command = step.substring(0, step.indexOf('\n'));
            String shown = step.substring(command.length() + 1);
            Result result = DATAX.get()
                    .program("sh", "-c", "exec 2>&1; " + command)
                    .with("PATH", DATAX.get().resolve("bin") + ":/usr/bin:/bin")
                    .in(folder)
                    .run()
                    .expect(shown.contains("Error: ") ? 1 : 0);

            String printed = result.out().replace(folder.toRealPath().toString(), FOLDER_ON_THE_PAGE);
            assertThat(withoutTimes(printed))
                    .withFailMessage("$ %s%nThe page shows:%n%s%nIt printed:%n%s", command, shown, printed)
                    .matches(
                            withoutTimes(shown).lines().map(TutorialIT::regexOf).collect(joining()));
        }
    }

    private static String withoutTimes(String output) {
        return output.replaceAll("in \\d+\\.\\d+ s", "in some time");
    }

    /** Three dots stand for any lines, or for the rest of their own. */
    private static String regexOf(String line) {
        if (line.strip().equals("...")) {
            return "(.*\n)*";
        }
        return line.endsWith(" ...")
                ? Pattern.quote(line.substring(0, line.length() - 3)) + ".*\n"
                : Pattern.quote(line) + "\n";
    }
}
