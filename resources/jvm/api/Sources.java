package assay.api;

import assay.bytecode.Archive;
import assay.bytecode.Hierarchy;
import assay.bytecode.Method;
import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.objectweb.asm.Type;

/** What only the library's sources say of its methods. They are parsed, and not compiled. */
final class Sources {
    // The compiler keeps the trees of all the files that it is given at once.
    private static final int FILES_AT_ONCE = 200;
    private static final URI ANY_FILE = URI.create("text:///Source.java");

    record Declaration(int line, List<String> names, List<String> types, Javadoc javadoc,
            List<String> imports) {}

    private final Map<String, List<Declaration>> declarations = new HashMap<>();

    /** Reads those of `files` that the roots hold. One that does not parse gives what it can. */
    Sources(List<Path> roots, Collection<String> files) {
        List<Archive> archives = roots.stream().map(Archive::new).toList();
        List<JavaFileObject> batch = new ArrayList<>();
        for (String file : files) {
            archives.stream()
                    .map(archive -> archive.read(file))
                    .filter(Objects::nonNull)
                    .limit(1)
                    .forEach(bytes -> batch.add(new SourceText(ANY_FILE, bytes)));
            if (batch.size() == FILES_AT_ONCE)
                parse(batch);
        }
        parse(batch);
    }

    /** Null if its source was not found. */
    Declaration of(Method method) {
        Type[] types = method.parameters();
        Declaration best = null;
        int mostAlike = -1;
        for (Declaration each :
                declarations.getOrDefault(method.owner.name + "." + method.node.name, List.of())) {
            if (each.types.size() != types.length)
                continue;
            int alike = 0;
            for (int at = 0; at < types.length; ++at)
                alike += likeness(each.types.get(at), types[at]);
            if (alike > mostAlike) {
                best = each;
                mostAlike = alike;
            }
        }
        return best;
    }

    /** The class that a name in a method's comment stands for; null if there is none. */
    static String resolve(
            String written, Method method, Declaration declaration, Hierarchy hierarchy) {
        String first = written.contains(".") ? written.substring(0, written.indexOf('.')) : written;
        List<String> prefixes = new ArrayList<>();
        for (String scope = method.owner.name + "$"; scope.contains("$");
                scope = scope.substring(0, scope.lastIndexOf('$')))
            prefixes.add(scope.substring(0, scope.lastIndexOf('$')) + ".");
        for (String imported : declaration.imports) {
            if (imported.endsWith("." + first) || imported.endsWith(".*"))
                prefixes.add(imported.substring(0, imported.lastIndexOf('.') + 1));
        }
        prefixes.addAll(List.of(method.owner.folder(), "java/lang/", ""));
        for (String prefix : prefixes) {
            // Any number of the last dots may be nestings.
            StringBuilder name = new StringBuilder((prefix + written).replace('.', '/'));
            while (hierarchy.find(name.toString()) == null && name.indexOf("/") >= 0)
                name.setCharAt(name.lastIndexOf("/"), '$');
            if (hierarchy.find(name.toString()) != null)
                return name.toString();
        }
        return null;
    }

    // A short name that matches nothing is taken for a type variable.
    private static int likeness(String written, Type type) {
        if (("." + type.getClassName().replace('$', '.')).endsWith("." + written))
            return 2;
        return written.replace("[]", "").length() <= 2 ? 1 : 0;
    }

    private void parse(List<JavaFileObject> batch) {
        JavaCompiler compiler = batch.isEmpty() ? null : ToolProvider.getSystemJavaCompiler();
        if (compiler == null)
            return;
        JavacTask task = (JavacTask) compiler.getTask(
                null, null, complaint -> {}, List.of("-proc:none"), null, List.copyOf(batch));
        batch.clear();
        try {
            for (CompilationUnitTree unit : task.parse())
                new Unit(unit, DocTrees.instance(task)).read();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private final class Unit {
        private final CompilationUnitTree unit;
        private final DocTrees trees;
        private final List<String> imports;

        Unit(CompilationUnitTree unit, DocTrees trees) {
            this.unit = unit;
            this.trees = trees;
            imports = unit.getImports()
                              .stream()
                              .map(each -> each.getQualifiedIdentifier().toString())
                              .toList();
        }

        void read() {
            String folder = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            readAll(unit.getTypeDecls(), new TreePath(unit), folder.replace('.', '/'));
        }

        private void readAll(List<? extends Tree> members, TreePath parent, String prefix) {
            for (Tree member : members) {
                TreePath path = new TreePath(parent, member);
                if (member instanceof ClassTree type)
                    readAll(type.getMembers(), path, prefix + type.getSimpleName() + "$");
                else if (member instanceof MethodTree method && prefix.endsWith("$"))
                    add(prefix.substring(0, prefix.length() - 1), method, path);
            }
        }

        private void add(String owner, MethodTree method, TreePath path) {
            long start = trees.getSourcePositions().getStartPosition(unit, method);
            Declaration declaration = new Declaration(
                    (int) unit.getLineMap().getLineNumber(Math.max(start, 0)),
                    method.getParameters().stream().map(each -> each.getName().toString()).toList(),
                    method.getParameters().stream().map(each -> erased(each.getType())).toList(),
                    new Javadoc(trees.getDocCommentTree(path)), imports);
            declarations.computeIfAbsent(owner + "." + method.getName(), key -> new ArrayList<>())
                    .add(declaration);
        }

        private static String erased(Tree type) {
            if (type instanceof ParameterizedTypeTree generic)
                return erased(generic.getType());
            if (type instanceof AnnotatedTypeTree annotated)
                return erased(annotated.getUnderlyingType());
            return type instanceof ArrayTypeTree array ? erased(array.getType()) + "[]"
                                                       : String.valueOf(type);
        }
    }
}
