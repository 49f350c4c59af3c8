package io.dataxosgi.engine.settings;

import static io.dataxosgi.spi.config.Parameter.choice;
import static io.dataxosgi.spi.config.Parameter.flag;
import static io.dataxosgi.spi.config.Parameter.json;
import static io.dataxosgi.spi.config.Parameter.object;
import static io.dataxosgi.spi.config.Parameter.text;

import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The outline of a job file. */
public final class JobKeys {
    public static final Parameter<String> NAME =
            text("name", "The plugin's name, as the plugins command lists it.").required();
    public static final Parameter<String> VERSION =
            text("version", "The versions of the plugin that may run, as an OSGi range such as [1.2,2).");
    public static final Parameter<Object> PARAMETER = json("parameter", "The plugin's parameters.");
    public static final Parameter<Config> READER = object(
                    "reader", "Where the rows come from.", NAME, VERSION, PARAMETER)
            .required();
    public static final Parameter<Config> WRITER =
            object("writer", "Where the rows go.", NAME, VERSION, PARAMETER).required();
    public static final Parameter<List<Config>> TRANSFORMER = object(
                    "transformer", "What changes the rows, in order.", NAME, VERSION, PARAMETER)
            .list()
            .orElse(List.of());
    public static final Parameter<List<Config>> CONTENT = object(
                    "content", "A list that holds the reader and the writer.", READER, WRITER, TRANSFORMER)
            .list()
            .required();

    public static final Parameter<String> PLUGIN_TYPE =
            choice("pluginType", "The kind of plugin.", "reader", "writer", "");
    public static final Parameter<String> PLUGIN_NAME = text("pluginName", "The plugin's name.");
    public static final Parameter<Config> PRE_HANDLER =
            object("preHandler", "A plugin that may edit the job before it starts.", PLUGIN_TYPE, PLUGIN_NAME);
    public static final Parameter<Config> POST_HANDLER =
            object("postHandler", "A plugin that is called after a successful transfer.", PLUGIN_TYPE, PLUGIN_NAME);

    public static final Parameter<Boolean> DRY_RUN =
            flag("dryRun", "Only check the job.").orElse(false);
    public static final Parameter<Boolean> STRICT = flag("strict", "Make warnings about the job file fatal.")
            .orElse(false)
            .harmless();
    public static final Parameter<Boolean> RUN_ALL_CONTENT =
            flag("runAllContent", "With several entries in content: true runs them in turn, false only the first.");
    public static final Parameter<String> KEY_VERSION =
            text("keyVersion", "The key that decrypts each value whose name starts with a star, such as *password.");
    public static final Parameter<List<String>> SHARED_PATHS = text(
                    "sharedPaths", "Folders that all nodes of a cluster see under the same path.")
            .list()
            .orElse(List.of())
            .harmless();
    public static final Parameter<Config> SETTING = object(
            "setting",
            "How the job runs.",
            KEY_VERSION,
            Speed.DECLARATION,
            ErrorLimit.DECLARATION,
            RoundingSetting.DECLARATION,
            DRY_RUN,
            STRICT,
            RUN_ALL_CONTENT,
            SHARED_PATHS,
            FaultSettings.NAME,
            FaultSettings.GUARANTEE,
            FaultSettings.ALLOW_EMPTIED_TARGET,
            FaultSettings.RETRIES,
            FaultSettings.STALL_SECONDS,
            FaultSettings.CHECKPOINT_MILLIS);

    public static final Parameter<Config> JOB = object(
                    "job",
                    "The job, with its content and setting.",
                    CONTENT,
                    SETTING,
                    PRE_HANDLER,
                    POST_HANDLER,
                    json("jobInfo", "Free-form labels.").harmless())
            .required();

    /** The keys at the top of the file. */
    public static final List<Parameter<?>> ROOT = List.of(
            JOB,
            CoreSettings.DECLARATION,
            ColumnSettings.DECLARATION,
            CoreSettings.ignored("entry").harmless(),
            json("$schema", "The JSON Schema for an editor. It has no effect on the job.")
                    .harmless());

    private JobKeys() {}

    public static ObjectConfig settingIn(ObjectConfig root) {
        return root.section(JOB).section(SETTING);
    }
}
