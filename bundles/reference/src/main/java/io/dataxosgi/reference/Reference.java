package io.dataxosgi.reference;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes {@code reference/} and {@code job.schema.json} into a folder, for the plugins on the class path. */
public final class Reference {
    private Reference() {}

    public static void main(String[] arguments) throws Exception {
        Path target = Path.of(arguments[0]);
        List<StockPlugin> plugins = StockPlugin.findAll(Reference.class.getClassLoader());

        Path pages = Files.createDirectories(target.resolve("reference"));
        Files.writeString(pages.resolve("README.md"), Pages.index(plugins));
        Files.writeString(pages.resolve("job.md"), Pages.job());
        for (StockPlugin plugin : plugins) {
            Files.writeString(pages.resolve(plugin.name() + ".md"), Pages.of(plugin));
        }

        Gson json = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        Files.writeString(target.resolve("job.schema.json"), json.toJson(new JobSchema(plugins).root()) + "\n");
    }
}
