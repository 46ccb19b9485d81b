package assay.api;

import assay.api.Body.Site;
import assay.bytecode.Method;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the objects that a method returns may be. */
final class Results {
    enum Sort {
        NULL,
        FRESH, // made during the call
        HELD, // by a field, or by the caller already
        UNKNOWN
    }

    private final Code code;
    private final Memo<Method, Set<Sort>> sorts = new Memo<>(this::collect, Set.of(Sort.UNKNOWN));

    Results(Code code) {
        this.code = code;
    }

    Set<Sort> of(Method method) {
        return sorts.of(method);
    }

    private Set<Sort> collect(Method method) {
        Set<Sort> found = EnumSet.noneOf(Sort.class);
        if (!method.hasCode())
            addAll(code.implementations(method), found);
        List<Site> sites = code.bodyOf(method).sites();
        for (Site site : sites) {
            if (site.opcode() != Opcodes.ARETURN)
                continue;
            Origin result = site.operands()[0];
            if (result.mayBeNull())
                found.add(Sort.NULL);
            if (result.kind() == Origin.Kind.CALL)
                addAll(code.targets((MethodInsnNode) result.detail()), found);
            else if (result.kind() != Origin.Kind.NULL)
                found.add(sortOf(result));
        }
        return found;
    }

    private void addAll(List<Method> methods, Set<Sort> found) {
        if (methods.isEmpty())
            found.add(Sort.UNKNOWN);
        methods.forEach(method -> found.addAll(of(method)));
    }

    private static Sort sortOf(Origin origin) {
        if (origin.kind() == Origin.Kind.NEW)
            return Sort.FRESH;
        boolean isHeld = origin.kind() == Origin.Kind.FIELD || origin.parameter() >= 0;
        return isHeld ? Sort.HELD : Sort.UNKNOWN;
    }
}
