package io.dataxosgi.format.hive;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.kit.format.AbstractFormat;
import io.dataxosgi.kit.format.column.DeclaredColumn;
import io.dataxosgi.kit.format.columnar.FormatCheck;
import io.dataxosgi.kit.format.stream.TextStreams;
import io.dataxosgi.kit.format.text.RecordSender;
import io.dataxosgi.kit.format.text.TextInput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Hive's files that pack rows of text into blocks. They are only read. */
public abstract class ContainerFormat extends AbstractFormat {
    private final String name;

    ContainerFormat(String name, String description, List<Parameter<?>> own) {
        super(description, Settings.joined(own, TextReaderKeys.ALL), List.of());
        this.name = name;
    }

    /** The format {@code seq}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("seq")
    public static final class Sequence extends ContainerFormat {
        public Sequence() {
            super(
                    "seq",
                    "Hadoop's sequence files whose values are lines of delimited text. They are only read.",
                    List.of());
        }

        @Override
        ContainerFile open(InputStream in, String label, Config config) throws IOException {
            return new SequenceFile(in, label);
        }
    }

    /** The format {@code rc}. */
    @Component(service = FileFormat.class)
    @DataxPlugin("rc")
    public static final class Rc extends ContainerFormat {
        public Rc() {
            super("rc", "Hive's RCFile with values that are text. It is only read.", List.of(HiveKeys.RC_IS_TEXT));
        }

        @Override
        ContainerFile open(InputStream in, String label, Config config) throws IOException {
            List<Integer> figures = DeclaredColumn.all(config).stream()
                    .filter(column -> !column.takes(Kind.TEXT))
                    .flatMap(column -> column.index().stream())
                    .toList();
            return new RcFile(in, config.get(HiveKeys.RC_IS_TEXT) ? null : new RcCoding(label, figures));
        }
    }

    abstract ContainerFile open(InputStream in, String label, Config config) throws IOException;

    /** Jobs often carry {@code compress}, with any value, though the file tells its own. */
    @Override
    public void validateReader(Config config, Validation validation) {
        TextInput.validateRows(config, validation);
    }

    @Override
    public Input input(Config config, Context context) {
        FormatCheck check = new FormatCheck(name, config);
        TextInput text = new TextInput(config, true, context);
        return new Input() {
            @Override
            public void probe(InputFile file) throws IOException {
                check.expect(file);
                try (InputStream in = file.open(0)) {
                    check.decode(file, () -> open(in, file.label(), config).probe());
                }
            }

            @Override
            public void read(InputFile file, State split, RowSender out) throws IOException {
                check.expect(file);
                Bookmark bookmark = new Bookmark(split);
                RecordSender records = text.records();
                out.source(file.label());
                try (InputStream in = file.open(0)) {
                    InputStream counted = TextStreams.reporting(in, file.size(), out);
                    ContainerFile rows = check.decode(file, () -> open(counted, file.label(), config));
                    while (check.decode(file, rows::next)) {
                        if (bookmark.admits(out)) {
                            rows.send(records, out);
                        }
                    }
                }
            }

            @Override
            public List<Schema> schemas() {
                return text.schemas();
            }

            @Override
            public Reader.Replay replay() {
                return text.replay();
            }
        };
    }
}
