package assay.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import assay.api.Descriptions;
import assay.bytecode.Archive;
import assay.bytecode.ClassPath;
import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Problem;
import assay.bytecode.Records;
import assay.bytecode.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Lifts Jazzer harnesses into plans, for backends/jvm/classes. None of them is loaded. */
public final class Main {
    private final Request request;
    private final List<Archive> named; // the library and its dependencies
    private final boolean hasLibrary;
    private Compilation compilation;

    private Main(Request request) {
        this.request = request;
        named = request.paths("classes").stream().map(Archive::new).toList();
        hasLibrary = !named.isEmpty();
    }

    public static void main(String[] files) throws IOException, InterruptedException {
        Request.serve(files, (request, out) -> new Main(request).liftAll(out));
    }

    // A bad file costs only its own result.
    private void liftAll(Records out) {
        List<Path> files = request.paths("file");
        for (int at = 0; at < files.size(); ++at) {
            out.write("file");
            Records lifts = new Records();
            try {
                lift(files.get(at), at, lifts);
                out.append(lifts);
            } catch (Problem problem) {
                problem.write(out);
            } catch (IOException failure) {
                new Problem("unreadable", files.get(at), failure.getMessage()).write(out);
            } catch (RuntimeException malformed) { // ASM checks nothing, and fails as it may
                new Problem("corruptClass", files.get(at).getParent(), files.get(at).getFileName())
                        .write(out);
            }
        }
    }

    private void lift(Path file, int number, Records out) throws IOException {
        String name = file.getFileName().toString();
        if (name.endsWith(".class")) {
            ClassNode node = ClassPath.parse(
                    new Archive(file.getParent()).read(name), file.getParent(), name);
            liftClass(node, rootOf(file, node.name), out);
            return;
        }
        Path place = file;
        if (name.endsWith(".java")) {
            if (compilation == null)
                compilation = new Compilation(
                        Stream.concat(request.paths("classes").stream(),
                                      request.paths("jazzer").stream())
                                .toList());
            place = request.paths("scratch").get(0).resolve(String.valueOf(number));
            compilation.compile(file, request.paths("root").get(number), place);
        }
        Archive archive = new Archive(place);
        for (String member : archive.names()) {
            byte[] bytes = member.endsWith(".class") && !member.startsWith(Harness.JAZZER)
                    ? archive.read(member)
                    : new byte[0];
            String text = new String(bytes, ISO_8859_1);
            if (!text.contains("fuzzerTestOneInput") && !text.contains("/FuzzTest;"))
                continue;
            ClassNode node = ClassPath.parse(bytes, place, member);
            if (place == file || name.equals(node.sourceFile))
                liftClass(node, place, out);
        }
    }

    // Where the folders of its package start.
    private static Path rootOf(Path file, String className) {
        if (!file.endsWith(className + ".class"))
            return file.getParent();
        Path root = file;
        for (int part = className.split("/").length; part > 0; --part) root = root.getParent();
        return root;
    }

    private void liftClass(ClassNode node, Path place, Records out) {
        List<Path> entries = new ArrayList<>(request.paths("classes"));
        entries.add(place);
        ClassPath classes = new ClassPath(List.of(), entries);
        JavaClass main = classes.define(node);
        Harness harness = new Harness(main, new Hierarchy(classes),
                name
                -> hasLibrary
                        && named.stream().allMatch(archive -> archive.read(name + ".class") == null)
                        && classes.find(name).archive.path().equals(place));
        List<Lift> lifts =
                harness.entries().stream().map(entry -> new Lift(harness, entry)).toList();
        if (lifts.isEmpty())
            return;
        List<MethodInsnNode> called = lifts.stream()
                                              .flatMap(lift -> lift.calls.made.stream())
                                              .map(Step.Call::callee)
                                              .toList();
        Records api = new Records();
        Descriptions.write(called, harness.hierarchy, request.paths("sources"), api);
        out.write("harness", main.binaryName(), main.sourceFile(), place, api.toString());
        lifts.forEach(lift -> lift.write(out));
    }
}
