package assay.api;

import assay.api.Body.Site;
import assay.api.Body.Turn;
import assay.bytecode.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a method's code does when a parameter is null. */
final class Nullness {
    enum Outcome {
        UNKNOWN,
        FAILS, // on every path
        TOLERATES // it tests for null, and no path then fails on it
    }

    record Finding(Outcome outcome, int line) {
        static final Finding NONE = new Finding(Outcome.UNKNOWN, 0);
    }

    private final Code code;
    private final Map<Integer, Memo<Method, Finding>> byPosition = new HashMap<>();

    Nullness(Code code) {
        this.code = code;
    }

    /** What all of these methods agree on. Positions count `this`. */
    Finding of(List<Method> methods, int position) {
        Memo<Method, Finding> memo = byPosition.computeIfAbsent(position,
                key -> new Memo<>(method -> new Trial(position).run(method), Finding.NONE));
        Finding agreed = Finding.NONE;
        for (Method method : methods) {
            Finding each = memo.of(method);
            if (each.outcome == Outcome.UNKNOWN
                    || (agreed != Finding.NONE && each.outcome != agreed.outcome))
                return Finding.NONE;
            agreed = each;
        }
        return agreed;
    }

    /** Follows the paths that are left when one parameter is null. */
    private final class Trial {
        private final int position;
        private Site tested;
        private Site failed;
        private boolean escapes; // to where nothing is known of it

        Trial(int position) {
            this.position = position;
        }

        Finding run(Method method) {
            boolean returns =
                    code.bodyOf(method).canReturn(this::turnAt, "java/lang/NullPointerException");
            Site cause = failed == null ? tested : failed;
            if (!returns && cause != null)
                return new Finding(Outcome.FAILS, cause.line());
            return tested != null && failed == null && !escapes
                    ? new Finding(Outcome.TOLERATES, tested.line())
                    : Finding.NONE;
        }

        private Turn turnAt(Site site) {
            if (site.call() != null)
                return turnAtCall(site);
            Origin[] operands = site.operands();
            int opcode = site.opcode();
            if (operands.length > 0 && operands[0].kind() == Origin.Kind.INSTANCE_TEST
                    && operands[0].detail().equals(position)
                    && (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE))
                return test(site, opcode == Opcodes.IFEQ);
            if (operands.length > 1 && operands[operands.length - 1].parameter() == position)
                escapes = true;
            if (operands.length == 0 || operands[0].parameter() != position)
                return Turn.ON;
            if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL)
                return test(site, opcode == Opcodes.IFNULL);
            return opcode == Opcodes.ARETURN || opcode == Opcodes.PUTSTATIC ? Turn.ON : fail(site);
        }

        private Turn turnAtCall(Site site) {
            MethodInsnNode call = site.call();
            for (int at = 0; at < site.operands().length; ++at) {
                if (site.operands()[at].parameter() != position)
                    continue;
                boolean isObject = at == 0 && call.getOpcode() != Opcodes.INVOKESTATIC;
                if (isObject || JdkKnowledge.rejectsNull(call, at))
                    return fail(site);
                Outcome inside = of(code.targets(call), at).outcome;
                if (inside == Outcome.FAILS)
                    return fail(site);
                if (inside == Outcome.UNKNOWN)
                    escapes = true;
                else if (tested == null)
                    tested = site;
            }
            return Turn.ON;
        }

        private Turn test(Site site, boolean jumps) {
            if (tested == null)
                tested = site;
            return jumps ? Turn.JUMPS : Turn.FALLS_THROUGH;
        }

        private Turn fail(Site site) {
            if (failed == null)
                failed = site;
            return Turn.THROWS;
        }
    }
}
