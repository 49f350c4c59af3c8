package io.dataxosgi.plugin.groovy;

import java.util.List;

/** A script, as the class that its code is a method of. */
record ScriptSource(List<String> imports, String code) {
    static final String CLASS_NAME = "JobScript";
    static final String FILE_NAME = CLASS_NAME + ".groovy";

    /** Record is imported by name, to outrank {@code java.lang.Record}. */
    private static final String GIVEN = """
            import com.alibaba.datax.common.element.*
            import com.alibaba.datax.common.element.Record
            import com.alibaba.datax.common.exception.DataXException
            import static com.alibaba.datax.core.transport.transformer.GroovyTransformerStaticUtil.*
            """;

    String text() {
        return head() + code + "\n}}";
    }

    /** The line of the code that a line of the text is; less than 1 in the imports. */
    int codeLine(int textLine) {
        return Math.min(textLine - lineCount(head()), lineCount(code));
    }

    private String head() {
        return GIVEN + String.join("\n", imports) + "\nclass " + CLASS_NAME + " implements "
                + CompiledScript.class.getName() + " { Record evaluate(Record record) {\n";
    }

    private static int lineCount(String text) {
        return (int) text.lines().count();
    }
}
