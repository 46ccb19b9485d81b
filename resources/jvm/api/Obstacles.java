package assay.api;

import assay.api.Body.Site;
import assay.api.Body.Turn;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Why a harness cannot call a method: it would end the fuzzer, or fail to link. */
final class Obstacles {
    // Further down, an exit is more likely a last resort than what the method is for.
    private static final int DEEPEST_EXIT = 3;

    record Obstacle(String kind, String subject) {}

    private final Code code;
    private final List<Map<Method, Obstacle>> exitsByDepth = new ArrayList<>();
    private final Memo<Method, String> unavoidable = new Memo<>(this::findUnavoidable, null);
    private final MissingClasses missing;

    Obstacles(Code code, MissingClasses missing) {
        this.code = code;
        this.missing = missing;
        for (int depth = 0; depth <= DEEPEST_EXIT; ++depth) exitsByDepth.add(new HashMap<>());
    }

    /** Null if there is none. */
    Obstacle of(Member member) {
        Method method = member.method();
        String absent = missing.isEmpty() ? null : missingFor(member);
        if (absent != null)
            return new Obstacle("missing", absent.replace('/', '.'));
        InnerClassNode nesting = member.owner().nesting();
        if (method.isConstructor() && nesting != null && (nesting.access & Opcodes.ACC_STATIC) == 0)
            return new Obstacle("inner", code.hierarchy.sourceName(nesting.outerName));
        for (Type parameter : method.parameters()) {
            String name = MissingClasses.classIn(parameter);
            if (name != null && !code.hierarchy.isPublic(name))
                return new Obstacle("hidden", code.hierarchy.sourceName(name));
        }
        return exitOf(method, DEEPEST_EXIT);
    }

    private String missingFor(Member member) {
        Method method = member.method();
        String absent = missing.toLoad(member.owner().name);
        if (absent == null)
            absent = missing.inSignature(method);
        if (absent == null)
            absent = unavoidable.of(member.owner().method("<clinit>()V"));
        if (absent == null)
            absent = unavoidable.of(method);
        for (Site site : code.bodyOf(method).sites()) {
            if (absent == null
                    && code.bodyOf(method)
                            .handlersAt(site.index())
                            .stream()
                            .noneMatch(Obstacles::expectsAbsence))
                absent = missing.toRun(site.instruction());
        }
        return absent;
    }

    private static boolean expectsAbsence(TryCatchBlockNode block) {
        return block.type != null && block.type.endsWith("Error");
    }

    // A missing class that every path through the method meets.
    private String findUnavoidable(Method method) {
        if (method == null)
            return null;
        List<String> met = new ArrayList<>();
        boolean returns = code.bodyOf(method).canReturn(site -> {
            String absent = missing.toRun(site.instruction());
            if (absent == null && site.call() != null)
                absent = unavoidable.of(code.onlyTarget(site.call()));
            if (absent == null)
                return Turn.ON;
            met.add(absent);
            return Turn.THROWS;
        }, "java/lang/NoClassDefFoundError");
        return returns || met.isEmpty() ? null : met.get(0);
    }

    private Obstacle exitOf(Method method, int depth) {
        Map<Method, Obstacle> known = exitsByDepth.get(depth);
        if (known.containsKey(method))
            return known.get(method);
        Obstacle found = null;
        for (Site site : code.bodyOf(method).sites()) {
            MethodInsnNode call = site.call();
            if (call == null || found != null)
                continue;
            String name = call.owner.replace('/', '.') + "." + call.name;
            Method callee = depth > 0 ? code.onlyTarget(call) : null;
            if (JdkKnowledge.endsTheJvm(call))
                found = new Obstacle("exits", name);
            else if (JdkKnowledge.changesTheJvm(call))
                found = new Obstacle("disturbs", name);
            else if (callee != null && callee.owner.home == JavaClass.Home.LIBRARY)
                found = exitOf(callee, depth - 1);
        }
        known.put(method, found);
        return found;
    }
}
