package assay.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import assay.api.SourceText;
import assay.bytecode.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles harnesses that come as source. No annotation processor runs, so none of their code
 * does.
 */
final class Compilation {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files =
            compiler.getStandardFileManager(complaint -> {}, Locale.ENGLISH, UTF_8);

    Compilation(List<Path> classPath) throws IOException {
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
    }

    /** The helpers that it uses are looked for under `root`. */
    void compile(Path source, Path root, Path folder) throws IOException {
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(root, source.getParent()));
        files.setLocationFromPaths(
                StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(folder)));
        DiagnosticCollector<JavaFileObject> complaints = new DiagnosticCollector<>();
        compiler.getTask(null, files, complaints, List.of("-proc:none", "-g", "-nowarn"), null,
                        List.of(new SourceText(source.toUri(), Files.readAllBytes(source))))
                .call();
        for (Diagnostic<?> each : complaints.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR)
                throw new Problem("doesNotCompile", source, each.getLineNumber(),
                        each.getMessage(Locale.ENGLISH).replaceAll("\\s+", " "));
        }
    }
}
