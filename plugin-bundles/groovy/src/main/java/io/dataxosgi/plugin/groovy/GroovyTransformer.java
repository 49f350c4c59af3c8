package io.dataxosgi.plugin.groovy;

import io.dataxosgi.plugin.groovy.rules.JobZone;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.codehaus.groovy.syntax.SyntaxException;
import org.osgi.service.component.annotations.Component;

/** Runs a Groovy script on each row. Each task compiles its own copy, so nothing is shared and nothing is kept. */
@Component(service = Transformer.class)
@DataxPlugin("dx_groovy")
public final class GroovyTransformer implements Transformer {
    private static final Parameter<String> CODE = Parameter.text(
                    "code",
                    "The body of a Groovy method that gets record, and returns a record or null to drop the row.")
            .required();
    private static final Parameter<List<String>> IMPORTS = Parameter.text(
                    "extraPackage", "Import statements for the code.")
            .list()
            .orElse(List.of());

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Changes or drops rows with a Groovy script.", CODE, IMPORTS)
                .with(Stream.of("columnIndex", "paras", "context")
                        .map(name -> Parameter.json(name, "Has no effect on this transformer."))
                        .toList());
    }

    @Override
    public void validate(Config config, Validation validation) {
        ScriptSource source = sourceOf(config);
        Set<ZoneRewriter.Use> uses = EnumSet.noneOf(ZoneRewriter.Use.class);
        try (ScriptLoader loader = new ScriptLoader(uses::add)) {
            loader.compile(source, error -> report(error, source, config, validation));
        } catch (IOException | ClassNotFoundException e) {
            throw config.error(CODE, "cannot be compiled: " + e, e);
        }
        checkZone(uses, config, validation);
    }

    private static void checkZone(Set<ZoneRewriter.Use> uses, Config config, Context context) {
        if (uses.isEmpty()) {
            return;
        }
        ZoneId zone = context.zone(config.place(CODE) + ": the script works with dates in the default zone");
        if (uses.contains(ZoneRewriter.Use.HOST_ZONE) && !JobZone.isLikeTheHosts(zone)) {
            throw config.error(
                    CODE,
                    "DateUtils, and the setters and constructors of Date, go by the zone of Java, which is not " + zone
                            + "; use Calendar or SimpleDateFormat, or start Java with -Duser.timezone=" + zone);
        }
    }

    private static void report(SyntaxException error, ScriptSource source, Config config, Validation validation) {
        int line = source.codeLine(error.getLine());
        String cause = error.getOriginalMessage().strip().replaceAll("\\s+", " ");
        if (line > 0) {
            validation.error(config.place(CODE), "line " + line + " of the script does not compile: " + cause);
        } else {
            validation.error(
                    config.place(IMPORTS),
                    cause + "; give whole import statements, of classes of the JDK, Groovy or Commons Lang 3");
        }
    }

    @Override
    public Step step(Config config, TaskContext context) throws ReflectiveOperationException {
        ScriptSource source = sourceOf(config);
        Set<ZoneRewriter.Use> uses = EnumSet.noneOf(ZoneRewriter.Use.class);
        ScriptLoader loader = new ScriptLoader(uses::add);
        Class<? extends CompiledScript> type =
                loader.compile(source, seenByValidation -> {}).orElseThrow();
        // A worker of a cluster may be in another zone than the node that checked the job.
        checkZone(uses, config, context);
        return new ScriptStep(source, loader, type.getConstructor().newInstance(), context);
    }

    private static ScriptSource sourceOf(Config config) {
        return new ScriptSource(config.get(IMPORTS), config.get(CODE));
    }
}
