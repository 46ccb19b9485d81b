package assay.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import assay.api.Body.Site;
import assay.bytecode.Hierarchy;
import assay.bytecode.Instructions;
import assay.bytecode.JavaClass;
import assay.bytecode.JavaClass.Home;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The library's methods and what each calls, as engine/jvm/code_map.h describes them. */
final class CallGraph {
    private static final int INSTRUCTIONS_IN_A_STATEMENT = 5;

    private final Code code;
    private final Hierarchy hierarchy;
    private final List<Method> methods;
    private final Map<Method, Integer> indices = new HashMap<>();

    CallGraph(Code code, List<JavaClass> library) {
        this.code = code;
        hierarchy = code.hierarchy;
        // In the order of their UTF-8, by which Assay looks them up.
        Map<byte[], Method> sorted = new TreeMap<>(Arrays::compareUnsigned);
        for (JavaClass each : library) {
            for (Method method : each.methods())
                sorted.put(method.linkName().getBytes(UTF_8), method);
        }
        methods = List.copyOf(sorted.values());
        methods.forEach(method -> indices.put(method, indices.size()));
    }

    List<Method> methods() {
        return methods;
    }

    /** -1 for a method outside the library. */
    int indexOf(Method method) {
        return indices.getOrDefault(method, -1);
    }

    /** Within the library. An abstract method stands for its overrides, which may be many. */
    List<Method> targetsOf(MethodInsnNode call) {
        Method named = hierarchy.resolve(call);
        if (indexOf(named) >= 0 && named.is(Opcodes.ACC_ABSTRACT)
                && named.owner.name.equals(call.owner))
            return List.of(named);
        List<Method> targets = new ArrayList<>(hierarchy.targets(call));
        targets.removeIf(target -> target.owner.home != Home.LIBRARY);
        return targets;
    }

    Set<Method> calleesOf(Method method) {
        Set<Method> callees = new LinkedHashSet<>();
        if (method.is(Opcodes.ACC_ABSTRACT))
            callees.addAll(hierarchy.dispatch(method.owner.name, method.selector()));
        if (method.isConstructor())
            addCallbacks(method.owner, callees);
        if (method.isConstructor() || method.isStatic())
            addInitialiser(method.owner.name, callees);
        for (AbstractInsnNode instruction : method.node.instructions) {
            if (instruction instanceof MethodInsnNode call)
                callees.addAll(targetsOf(call));
            else if (instruction.getOpcode() == Opcodes.GETSTATIC)
                addInitialiser(((FieldInsnNode) instruction).owner, callees);
            else if (instruction instanceof InvokeDynamicInsnNode dynamic)
                addLambdas(dynamic, callees);
        }
        callees.removeIf(callee -> indexOf(callee) < 0);
        return callees;
    }

    void write(Records out) {
        for (Method method : methods) {
            TreeSet<Integer> lines = new TreeSet<>();
            for (AbstractInsnNode instruction : method.node.instructions) {
                if (instruction instanceof LineNumberNode number)
                    lines.add(number.line);
            }
            int size = method.node.instructions.size() + INSTRUCTIONS_IN_A_STATEMENT - 1;
            out.write("method", method.linkName(), method.owner.sourceFile(),
                    lines.isEmpty() ? 0 : lines.first(), lines.isEmpty() ? 0 : lines.last(),
                    lines.isEmpty() ? size / INSTRUCTIONS_IN_A_STATEMENT : lines.size(),
                    method.is(Opcodes.ACC_NATIVE),
                    calleesOf(method).stream().map(indices::get).toList());
            writeOutsideCalls(method, out);
            Constants.write(method, out);
        }
    }

    private void writeOutsideCalls(Method method, Records out) {
        for (Site site : code.bodyOf(method).sites()) {
            if (site.call() == null || indexOf(hierarchy.resolve(site.call())) >= 0)
                continue;
            Origin[] operands = site.operands();
            Origin last = operands.length == 0 ? null : operands[operands.length - 1];
            boolean isText = last != null && last.kind() == Origin.Kind.CONSTANT
                    && last.detail() instanceof String;
            out.write("calls", Instructions.linkName(site.call()), site.line(),
                    isText ? last.detail() : "");
        }
    }

    // What code outside the library may call on an object, once it has been made.
    private void addCallbacks(JavaClass made, Set<Method> callees) {
        for (Method method : made.methods()) {
            for (Method base : hierarchy.overridden(method)) {
                if (base.owner.home != Home.LIBRARY)
                    callees.add(method);
            }
        }
    }

    private void addInitialiser(String owner, Set<Method> callees) {
        JavaClass used = hierarchy.find(owner);
        if (used != null)
            callees.add(used.method("<clinit>()V"));
    }

    private void addLambdas(InvokeDynamicInsnNode dynamic, Set<Method> callees) {
        for (Object argument : dynamic.bsmArgs) {
            if (argument instanceof Handle handle && handle.getTag() >= Opcodes.H_INVOKEVIRTUAL)
                callees.addAll(
                        hierarchy.dispatch(handle.getOwner(), handle.getName() + handle.getDesc()));
        }
    }
}
