package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.Instructions;
import assay.bytecode.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** A method's code, with the origins of what its calls, tests and accesses work on. */
final class Body {
    // Instructions times variables: beyond this the analyser's frames would take too much memory.
    private static final long MOST_SLOTS = 20_000_000;
    private static final Set<Integer> SINGLE_OPERAND = Set.of(Opcodes.GETFIELD, Opcodes.PUTSTATIC,
            Opcodes.ARRAYLENGTH, Opcodes.MONITORENTER, Opcodes.ATHROW, Opcodes.ARETURN,
            Opcodes.IFNULL, Opcodes.IFNONNULL, Opcodes.IFEQ, Opcodes.IFNE);

    /** An instruction with its operands. Of one that follows a reference, that comes first. */
    record Site(AbstractInsnNode instruction, int index, int line, Origin[] operands) {
        int opcode() {
            return instruction.getOpcode();
        }

        MethodInsnNode call() {
            return instruction instanceof MethodInsnNode call ? call : null;
        }
    }

    /** How a path goes on from a site. */
    enum Turn { ON, JUMPS, FALLS_THROUGH, THROWS }

    private final Method method;
    private final Hierarchy hierarchy;
    private final List<Site> sites = new ArrayList<>();
    private final Site[] siteAt;

    /** It has no sites if the code is missing, too large or does not verify. */
    Body(Method method, Hierarchy hierarchy) {
        this.method = method;
        this.hierarchy = hierarchy;
        InsnList code = method.node.instructions;
        siteAt = new Site[code.size()];
        Frame<Origin>[] frames = analyse();
        int[] lines = Instructions.linesOf(method.node);
        for (int at = 0; frames != null && at < code.size(); ++at) {
            int count = operandCount(code.get(at));
            if (count < 0 || frames[at] == null)
                continue;
            Origin[] operands = new Origin[count];
            for (int each = 0; each < count; ++each)
                operands[each] = frames[at].getStack(frames[at].getStackSize() - count + each);
            siteAt[at] = new Site(code.get(at), at, lines[at], operands);
            sites.add(siteAt[at]);
        }
    }

    List<Site> sites() {
        return sites;
    }

    /** The handlers that an exception at an instruction is offered to, in order. */
    List<TryCatchBlockNode> handlersAt(int index) {
        InsnList code = method.node.instructions;
        List<TryCatchBlockNode> found = new ArrayList<>();
        for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
            if (code.indexOf(block.start) <= index && index < code.indexOf(block.end))
                found.add(block);
        }
        return found;
    }

    /** Whether some path returns, if each site turns as it is said to, and throws `exception`. */
    boolean canReturn(Function<Site, Turn> turnAt, String exception) {
        InsnList code = method.node.instructions;
        BitSet seen = new BitSet();
        Deque<AbstractInsnNode> pending = new ArrayDeque<>();
        boolean returns = sites.isEmpty();
        if (!returns)
            pending.push(code.getFirst());
        while (!pending.isEmpty()) {
            AbstractInsnNode instruction = pending.pop();
            int at = code.indexOf(instruction);
            if (seen.get(at))
                continue;
            seen.set(at);
            Turn turn = siteAt[at] == null ? Turn.ON : turnAt.apply(siteAt[at]);
            if (turn == Turn.THROWS) {
                handlersAt(at)
                        .stream()
                        .filter(block
                                -> block.type == null || hierarchy.isSubtype(exception, block.type))
                        .limit(1)
                        .forEach(block -> pending.push(block.handler));
            } else if (Instructions.isReturn(instruction.getOpcode())) {
                returns = true;
            } else {
                addSuccessors(instruction, turn, pending);
            }
        }
        return returns;
    }

    private static void addSuccessors(
            AbstractInsnNode instruction, Turn turn, Deque<AbstractInsnNode> pending) {
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.TABLESWITCH || opcode == Opcodes.LOOKUPSWITCH) {
            pending.addAll(Instructions.casesOf(instruction));
            return;
        }
        if (instruction instanceof JumpInsnNode jump && turn != Turn.FALLS_THROUGH)
            pending.push(jump.label);
        boolean leaves = opcode == Opcodes.GOTO || opcode == Opcodes.ATHROW || turn == Turn.JUMPS;
        if (!leaves && instruction.getNext() != null)
            pending.push(instruction.getNext());
    }

    private Frame<Origin>[] analyse() {
        long slots = (long) siteAt.length * (method.node.maxLocals + method.node.maxStack);
        if (!method.hasCode() || slots > MOST_SLOTS)
            return null;
        try {
            return new Analyzer<>(new OriginTracker()).analyze(method.owner.name, method.node);
        } catch (AnalyzerException unverifiable) {
            return null;
        }
    }

    // -1 for an instruction that no analysis looks at.
    private static int operandCount(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call)
            return Instructions.operandCount(call);
        if (Instructions.isArrayStore(opcode))
            return 3;
        if (Instructions.isArrayLoad(opcode) || opcode == Opcodes.PUTFIELD)
            return 2;
        if (opcode == Opcodes.NEW || opcode == Opcodes.GETSTATIC)
            return 0;
        return SINGLE_OPERAND.contains(opcode) ? 1 : -1;
    }
}
