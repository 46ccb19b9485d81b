package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.MethodInsnNode;

/** The bodies that the analyses share, each worked out when it is first asked for. */
final class Code {
    // A call that may run more methods than this says little about any of them.
    private static final int MOST_TARGETS = 16;

    final Hierarchy hierarchy;
    private final Map<Method, Body> bodies = new HashMap<>();

    Code(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    Body bodyOf(Method method) {
        return bodies.computeIfAbsent(method, key -> new Body(method, hierarchy));
    }

    /** What a call may run; nothing if that is too much. */
    List<Method> targets(MethodInsnNode call) {
        return few(hierarchy.targets(call));
    }

    /** What a caller of this method may run: itself, or the overrides of an abstract one. */
    List<Method> implementations(Method method) {
        return method.hasCode() || !method.isVirtual()
                ? List.of(method)
                : few(hierarchy.dispatch(method.owner.name, method.selector()));
    }

    /** Null unless the call can run only one method. */
    Method onlyTarget(MethodInsnNode call) {
        List<Method> targets = hierarchy.targets(call);
        return targets.size() == 1 ? targets.get(0) : null;
    }

    private static List<Method> few(List<Method> methods) {
        return methods.size() > MOST_TARGETS ? List.of() : methods;
    }
}
