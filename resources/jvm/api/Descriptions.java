package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.Instructions;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.tree.MethodInsnNode;

/** The part of an API that some calls use, read without the rest of the library. */
public final class Descriptions {
    private Descriptions() {}

    /** A method that the class path lacks is written too, with no more than its call shows. */
    public static void write(
            List<MethodInsnNode> calls, Hierarchy hierarchy, List<Path> sourceRoots, Records out) {
        Map<String, MethodInsnNode> distinct = new LinkedHashMap<>();
        Set<String> files = new TreeSet<>();
        for (MethodInsnNode call : calls) {
            distinct.putIfAbsent(Instructions.linkName(call), call);
            Method method = hierarchy.resolve(call);
            if (method != null && !method.owner.sourceFile().isEmpty())
                files.add(method.owner.sourceFile());
        }
        Code code = new Code(hierarchy);
        Members members = new Members(hierarchy, List.of());
        ApiWriter api = new ApiWriter(code, new CallGraph(code, List.of()), members,
                new Sources(sourceRoots, files), new Exports(List.of()), out);
        for (MethodInsnNode call : distinct.values()) {
            Method method = hierarchy.resolve(call);
            JavaClass owner = hierarchy.find(call.owner);
            if (method == null) {
                owner = JavaClass.imaginedFor(call);
                method = owner.method(call.name + call.desc);
                out.write("missing", owner.binaryName());
            }
            api.writeFunction(members.view(owner, method, Map.of()));
        }
    }
}
