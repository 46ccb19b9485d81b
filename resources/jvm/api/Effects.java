package assay.api;

import assay.api.Body.Site;
import assay.bytecode.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** What each method of the library throws on purpose, and whether it changes any field. */
final class Effects {
    private record Caller(Method method, List<String> catches) {}

    private final Code code;
    private final Map<Method, Set<String>> thrown = new HashMap<>();
    private final Set<Method> changers = new HashSet<>();
    private final Map<Method, List<Caller>> callers = new HashMap<>();

    Effects(Code code, CallGraph graph) {
        this.code = code;
        for (Method method : graph.methods()) {
            thrown.put(method, new TreeSet<>());
            if (!method.hasCode()) {
                for (Method override : graph.calleesOf(method))
                    link(override, new Caller(method, List.of()));
            }
            for (Site site : code.bodyOf(method).sites()) note(method, site, graph);
        }
        propagate(new ArrayDeque<>(graph.methods()));
    }

    /** The classes that it or a callee makes and throws, and that nothing catches on the way. */
    Set<String> thrownBy(Method method) {
        return thrown.getOrDefault(method, Set.of());
    }

    boolean mayChangeState(Method method) {
        return changers.contains(method) || !thrown.containsKey(method);
    }

    private void note(Method method, Site site, CallGraph graph) {
        int opcode = site.opcode();
        if (site.call() != null) {
            Caller caller = new Caller(method, catchesAt(method, site));
            graph.targetsOf(site.call()).forEach(target -> link(target, caller));
        } else if (opcode == Opcodes.ATHROW) {
            String exception = classOf(site.operands()[0]);
            if (exception != null && escapes(exception, catchesAt(method, site)))
                thrown.get(method).add(exception);
        } else if (opcode == Opcodes.PUTSTATIC
                || (opcode == Opcodes.PUTFIELD && !method.isConstructor())) {
            changers.add(method);
        }
    }

    private void link(Method callee, Caller caller) {
        callers.computeIfAbsent(callee, key -> new ArrayList<>()).add(caller);
    }

    // One that is made here, or by a helper such as `throw syntaxError(...)`.
    private static String classOf(Origin exception) {
        if (exception.kind() == Origin.Kind.CALL)
            return Type.getReturnType(((MethodInsnNode) exception.detail()).desc).getInternalName();
        return exception.kind() == Origin.Kind.NEW ? (String) exception.detail() : null;
    }

    // A handler of Throwable is nearly always a try-with-resources, which throws it on.
    private List<String> catchesAt(Method method, Site site) {
        List<String> types = new ArrayList<>();
        for (TryCatchBlockNode block : code.bodyOf(method).handlersAt(site.index())) {
            if (block.type != null && !block.type.equals("java/lang/Throwable"))
                types.add(block.type);
        }
        return types;
    }

    private boolean escapes(String exception, List<String> catches) {
        for (String type : catches) {
            if (code.hierarchy.isSubtype(exception, type))
                return false;
        }
        return true;
    }

    private void propagate(Deque<Method> pending) {
        Set<Method> waiting = new HashSet<>(pending);
        while (!pending.isEmpty()) {
            Method callee = pending.poll();
            waiting.remove(callee);
            for (Caller caller : callers.getOrDefault(callee, List.of())) {
                boolean grew = changers.contains(callee) && changers.add(caller.method);
                for (String exception : thrown.get(callee))
                    grew |= escapes(exception, caller.catches)
                            && thrown.get(caller.method).add(exception);
                if (grew && waiting.add(caller.method))
                    pending.add(caller.method);
            }
        }
    }
}
