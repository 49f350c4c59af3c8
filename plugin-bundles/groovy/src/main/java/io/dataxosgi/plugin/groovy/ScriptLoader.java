package io.dataxosgi.plugin.groovy;

import groovy.lang.GroovyClassLoader;
import groovy.transform.ThreadInterrupt;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.classgen.GeneratorContext;
import org.codehaus.groovy.control.CompilationFailedException;
import org.codehaus.groovy.control.CompilePhase;
import org.codehaus.groovy.control.CompilerConfiguration;
import org.codehaus.groovy.control.MultipleCompilationErrorsException;
import org.codehaus.groovy.control.SourceUnit;
import org.codehaus.groovy.control.customizers.ASTTransformationCustomizer;
import org.codehaus.groovy.control.customizers.CompilationCustomizer;
import org.codehaus.groovy.control.messages.SyntaxErrorMessage;
import org.codehaus.groovy.syntax.SyntaxException;

/** Compiles one script without running any of it, and owns its classes until it is closed. */
final class ScriptLoader extends GroovyClassLoader {
    /** The consumer is told of each use of the default zone that a script is seen to make. */
    ScriptLoader(Consumer<ZoneRewriter.Use> onZoneUse) {
        super(ScriptLoader.class.getClassLoader(), configuration(onZoneUse), false);
        setResourceLoader(scriptFile -> null);
    }

    private static CompilerConfiguration configuration(Consumer<ZoneRewriter.Use> onZoneUse) {
        CompilerConfiguration configuration = new CompilerConfiguration();
        // @Grab would download libraries while compiling.
        configuration.setDisabledGlobalASTTransformations(Set.of("groovy.grape.GrabAnnotationTransformation"));
        // The first lets a cancelled job leave an endless loop.
        return configuration.addCompilationCustomizers(
                new ASTTransformationCustomizer(ThreadInterrupt.class),
                new CompilationCustomizer(CompilePhase.CANONICALIZATION) {
                    @Override
                    public void call(SourceUnit source, GeneratorContext context, ClassNode type) {
                        new ZoneRewriter(source, onZoneUse).visitClass(type);
                    }
                });
    }

    /** Gives the script's class, not yet initialized, or else tells {@code errors} why there is none. */
    Optional<Class<? extends CompiledScript>> compile(ScriptSource source, Consumer<SyntaxException> errors)
            throws ClassNotFoundException {
        try {
            parseClass(source.text(), ScriptSource.FILE_NAME);
        } catch (MultipleCompilationErrorsException e) {
            e.getErrorCollector()
                    .getErrors()
                    .forEach(error -> errors.accept(
                            error instanceof SyntaxErrorMessage syntax
                                    ? syntax.getCause()
                                    : new SyntaxException(e.getMessage(), Integer.MAX_VALUE, 1)));
            return Optional.empty();
        }
        return Optional.of(loadClass(ScriptSource.CLASS_NAME).asSubclass(CompiledScript.class));
    }

    @Override
    public Class<?> loadClass(String name, boolean lookupScriptFiles, boolean preferClassOverScript, boolean resolve)
            throws ClassNotFoundException, CompilationFailedException {
        // Its transformation runs part of a script while compiling.
        if (name.startsWith("org.codehaus.groovy.transform.ASTTest")) {
            throw new ClassNotFoundException(name);
        }
        return super.loadClass(name, lookupScriptFiles, preferClassOverScript, resolve);
    }
}
