package assay.api;

import assay.bytecode.Archive;
import assay.bytecode.ClassPath;
import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Problem;
import assay.bytecode.Records;
import assay.bytecode.Request;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Pattern;

/** Reads a library's API and code map from its bytecode, for backends/jvm/classes. */
public final class Main {
    private static final Pattern NATIVE_FILE =
            Pattern.compile(".*\\.(so(\\.[0-9.]+)?|dll|dylib|jnilib)");

    private Main() {}

    public static void main(String[] files) throws IOException, InterruptedException {
        Request.serve(files, Main::read);
    }

    private static void read(Request request, Records out) {
        ClassPath classes = new ClassPath(request.paths("library"), request.paths("dependency"));
        if (classes.library().isEmpty())
            throw new Problem("noClasses", request.values("library").get(0));
        Hierarchy hierarchy = new Hierarchy(classes);
        Members members = new Members(hierarchy, request.values("class"));
        List<JavaClass> listed = classes.library().stream().filter(members::isListed).toList();

        Set<String> files = new TreeSet<>();
        for (JavaClass each : classes.library())
            files.add(each.sourceFile().isEmpty() ? each.name + ".java" : each.sourceFile());
        CompletableFuture<Sources> sources =
                CompletableFuture.supplyAsync(() -> new Sources(request.paths("sources"), files));

        Code code = new Code(hierarchy);
        CallGraph graph = new CallGraph(code, classes.library());
        graph.write(out);
        for (Archive archive : classes.libraryArchives())
            archive.names()
                    .stream()
                    .filter(NATIVE_FILE.asMatchPredicate())
                    .forEach(name -> out.write("native", name));

        ApiWriter api = new ApiWriter(
                code, graph, members, await(sources), new Exports(classes.libraryArchives()), out);
        listed.forEach(api::writeClass);
        api.finish();
    }

    private static Sources await(CompletableFuture<Sources> sources) {
        try {
            return sources.join();
        } catch (CompletionException failure) {
            throw failure.getCause() instanceof Problem problem ? problem : failure;
        }
    }
}
