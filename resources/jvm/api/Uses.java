package assay.api;

import assay.api.Body.Site;
import assay.bytecode.Instructions;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a method and its callees use its parameters as. */
final class Uses {
    /** Sets of positions, in which `this` counts. */
    static final class Summary {
        final BitSet paths = new BitSet();
        final BitSet written = new BitSet(); // arrays
        final BitSet read = new BitSet(); // arrays whose contents it may look at
        final BitSet windows = new BitSet(); // arrays that an offset and a length follow
    }

    private final Code code;
    private final Memo<Method, Summary> summaries = new Memo<>(this::summarise, new Summary());

    Uses(Code code) {
        this.code = code;
    }

    Summary of(Method method) {
        return summaries.of(method);
    }

    private Summary summarise(Method method) {
        Summary summary = new Summary();
        if (method.hasCode()) {
            code.bodyOf(method).sites().forEach(site -> note(site, summary));
        } else {
            for (Method each : code.implementations(method)) {
                Summary other = of(each);
                summary.paths.or(other.paths);
                summary.written.or(other.written);
                summary.read.or(other.read);
                summary.windows.or(other.windows);
            }
        }
        addPromises(method, method, summary);
        for (Method base : code.hierarchy.overridden(method)) addPromises(method, base, summary);
        return summary;
    }

    // An override of one of the JDK's methods does as that is specified to.
    private static void addPromises(Method method, Method specified, Summary summary) {
        if (specified.owner.home != JavaClass.Home.JDK)
            return;
        Type[] types = method.parameters();
        int first = method.isStatic() ? 0 : 1;
        for (int at = 0; at < types.length; ++at) {
            boolean isFilled = JdkKnowledge.fills(specified, first + at);
            summary.written.set(first + at, isFilled);
            summary.read.set(first + at, !isFilled);
            if (startsWindow(types, at) && JdkKnowledge.takesOffsetAndLength(specified))
                summary.windows.set(first + at);
        }
    }

    static boolean startsWindow(Type[] types, int at) {
        return types[at].getSort() == Type.ARRAY && at + 2 < types.length
                && types[at + 1].getSort() == Type.INT && types[at + 2].getSort() == Type.INT;
    }

    private void note(Site site, Summary summary) {
        Origin[] operands = site.operands();
        for (int at = 0; at < operands.length; ++at) {
            int position = operands[at].parameter();
            if (position < 0)
                continue;
            if (site.call() != null)
                noteArgument(site, at, summary);
            else if (Instructions.isArrayStore(site.opcode()) && at == 0)
                summary.written.set(position);
            else if (Instructions.isArrayLoad(site.opcode()) || at > 0)
                summary.read.set(position);
        }
    }

    private void noteArgument(Site site, int at, Summary summary) {
        MethodInsnNode call = site.call();
        Origin[] operands = site.operands();
        int position = operands[at].parameter();
        if (JdkKnowledge.isNullCheck(call))
            return;
        if (JdkKnowledge.isWholePath(call, operands, at))
            summary.paths.set(position);
        boolean isCopy = call.name.equals("arraycopy") && call.owner.equals("java/lang/System");
        int length = isCopy ? 4 : at + 2;
        boolean keepsWindow = length < operands.length && at < length
                && operands[at + 1].parameter() == position + 1
                && operands[length].parameter() == position + 2;
        List<Method> targets = code.targets(call);
        if (targets.isEmpty())
            summary.read.set(position);
        for (Method target : targets) {
            Summary inside = of(target);
            if (inside.paths.get(at))
                summary.paths.set(position);
            if (inside.written.get(at))
                summary.written.set(position);
            if (inside.read.get(at))
                summary.read.set(position);
            if (keepsWindow && (isCopy || inside.windows.get(at)))
                summary.windows.set(position);
        }
    }
}
