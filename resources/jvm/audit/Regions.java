package assay.audit;

import assay.bytecode.Instructions;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * A method's loops and try blocks. Code is addressed by positions, in which every jump leads
 * forwards: one to the head of a loop leads to the loop's end, which lies between two instructions.
 */
final class Regions {
    private static final int SPACING = 64; // leaves room for the ends of nested loops

    /** A catch clause that may go on. It is selective if it may also report what it caught. */
    record Handler(int position, int line, List<String> types, boolean isSelective) {}

    /** A loop if it has no handlers. */
    record Region(int start, int end, List<Handler> handlers) {
        boolean isLoop() {
            return handlers.isEmpty();
        }
    }

    final List<Region> all = new ArrayList<>(); // the outer before the inner

    private final Method method;
    private final InsnList code;
    private final int[] lines;
    private final Map<Integer, Integer> loopEnds = new TreeMap<>(); // by the start

    /** `reports` says of a call whether it may end the run. */
    Regions(Method method, Predicate<MethodInsnNode> reports) {
        this.method = method;
        code = method.node.instructions;
        lines = Instructions.linesOf(method.node);
        findTryBlocks(reports);
        findLoops();
        all.sort(Comparator.comparing(Region::start)
                        .thenComparing(Region::end, Comparator.reverseOrder()));
    }

    /** Past all code: where a return leads. */
    int end() {
        return (code.size() + 1) * SPACING;
    }

    /** Null between two. */
    AbstractInsnNode at(int position) {
        return position % SPACING == 0 && position / SPACING < code.size()
                ? code.get(position / SPACING)
                : null;
    }

    /** Of the first real instruction from there on. */
    int lineAt(int position) {
        int index = Math.min(position / SPACING, code.size() - 1);
        while (index + 1 < code.size() && code.get(index).getOpcode() < 0) ++index;
        return lines[index];
    }

    /** Where a jump may go, and then where to go on. None after a return or a throw. */
    List<Integer> successors(int position) {
        List<Integer> positions = new ArrayList<>();
        for (int index :
                at(position) == null ? List.<Integer>of() : following(position / SPACING)) {
            int next = index * SPACING;
            positions.add(next <= position ? loopEnds.get(next) : next);
        }
        return positions;
    }

    private List<Integer> following(int index) {
        AbstractInsnNode instruction = code.get(index);
        int opcode = instruction.getOpcode();
        List<Integer> next = new ArrayList<>();
        Instructions.casesOf(instruction)
                .stream()
                .distinct()
                .forEach(label -> next.add(code.indexOf(label)));
        boolean goesOn = next.isEmpty() && opcode != Opcodes.GOTO && opcode != Opcodes.ATHROW
                && !Instructions.isReturn(opcode);
        if (instruction instanceof JumpInsnNode jump)
            next.add(code.indexOf(jump.label));
        if (goesOn && index + 1 < code.size())
            next.add(index + 1);
        return next;
    }

    // A handler that always throws is a `finally`, or only wraps: the run ends as it would without.
    private void findTryBlocks(Predicate<MethodInsnNode> reports) {
        Map<LabelNode, List<TryCatchBlockNode>> byHandler = new LinkedHashMap<>();
        for (TryCatchBlockNode block : method.node.tryCatchBlocks)
            byHandler.computeIfAbsent(block.handler, key -> new ArrayList<>()).add(block);
        Map<List<Integer>, List<Handler>> byRange = new LinkedHashMap<>();
        byHandler.forEach((label, blocks) -> {
            int index = code.indexOf(label);
            BitSet own = reachedFrom(index, null);
            boolean goesOn = own.stream().anyMatch(
                    at -> at < index || Instructions.isReturn(code.get(at).getOpcode()));
            int start =
                    blocks.stream().mapToInt(block -> code.indexOf(block.start)).min().orElse(0);
            int end = blocks.stream().mapToInt(block -> code.indexOf(block.end)).max().orElse(0);
            if (!goesOn || index <= start)
                return;
            own.andNot(reachedFrom(0, label));
            boolean isSelective = own.stream().mapToObj(code::get).anyMatch(each
                    -> each.getOpcode() == Opcodes.ATHROW
                            || (each instanceof MethodInsnNode call && reports.test(call)));
            List<String> types =
                    blocks.stream()
                            .map(block -> block.type == null ? "java/lang/Throwable" : block.type)
                            .distinct()
                            .toList();
            byRange.computeIfAbsent(List.of(start, Math.min(end, index)), key -> new ArrayList<>())
                    .add(new Handler(index * SPACING, lineAt(index * SPACING), types, isSelective));
        });
        byRange.forEach((range, handlers)
                                -> all.add(new Region(
                                        range.get(0) * SPACING, range.get(1) * SPACING, handlers)));
    }

    // With `avoided`, exceptions are followed too, to every other handler.
    private BitSet reachedFrom(int first, LabelNode avoided) {
        BitSet reached = new BitSet();
        List<Integer> pending = new ArrayList<>(List.of(first));
        while (!pending.isEmpty()) {
            int index = pending.remove(pending.size() - 1);
            if (reached.get(index))
                continue;
            reached.set(index);
            pending.addAll(following(index));
            for (TryCatchBlockNode block : method.node.tryCatchBlocks) {
                if (avoided != null && block.handler != avoided && block.start == code.get(index)
                        && block.type != null)
                    pending.add(code.indexOf(block.handler));
            }
        }
        return reached;
    }

    private void findLoops() {
        TreeMap<Integer, Integer> lastJumps = new TreeMap<>();
        for (int index = 0; index < code.size(); ++index) {
            for (int next : following(index)) {
                if (next <= index)
                    lastJumps.put(next * SPACING, index * SPACING);
            }
        }
        // The last jump to its head may be from inside a loop or a try block that it holds.
        lastJumps.descendingMap().forEach((start, lastJump) -> {
            int last = lastJump;
            for (Region inner : all) {
                if (inner.start > start && inner.start <= lastJump)
                    last = Math.max(last, inner.end);
            }
            loopEnds.put(start, last + 1);
            all.add(new Region(start, last + 1, List.of()));
        });
    }
}
