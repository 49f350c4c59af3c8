package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Parameter;

/** The keys that readers and writers of text share. */
public final class TextKeys {
    public static final Parameter<String> ENCODING =
            Parameter.text("encoding", "The character set of the files.").orElse("UTF-8");
    public static final Parameter<String> TEXT_QUALIFIER =
            Parameter.text("textQualifier", "The quote character.").orElse("\"");
    public static final Parameter<Boolean> USE_TEXT_QUALIFIER = Parameter.flag(
                    "useTextQualifier", "If false, fields are never quoted and a quote is data.")
            .orElse(true);
    public static final Parameter<Integer> ESCAPE_MODE = Parameter.integer(
                    "escapeMode", "1 if a quote inside quotes is doubled, 2 if a backslash escapes.", 1, 2)
            .orElse(1);
    public static final Parameter<String> COMMENT = Parameter.text(
                    "comment", "The character that starts a comment line.")
            .orElse("#");
    public static final Parameter<String> DELIMITER = Parameter.text("delimiter", "Overrides fieldDelimiter.");

    private TextKeys() {}
}
