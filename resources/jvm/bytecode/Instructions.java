package assay.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** What can be told of instructions without running them. */
public final class Instructions {
    private Instructions() {}

    /** The number, string or Type that it pushes; else null. */
    public static Object constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5)
            return opcode - Opcodes.ICONST_0;
        if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1)
            return (long) (opcode - Opcodes.LCONST_0);
        if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH)
            return ((IntInsnNode) instruction).operand;
        return instruction instanceof LdcInsnNode load ? load.cst : null;
    }

    public static boolean isReturn(int opcode) {
        return opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
    }

    public static boolean isArrayLoad(int opcode) {
        return opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD;
    }

    public static boolean isArrayStore(int opcode) {
        return opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
    }

    /** Its arguments, and its object if it has one. */
    public static int operandCount(MethodInsnNode call) {
        return Type.getArgumentCount(call.desc)
                + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
    }

    public static String linkName(MethodInsnNode call) {
        return call.owner + "." + call.name + call.desc;
    }

    /** Where a switch may go, its default last. Empty for any other instruction. */
    public static List<LabelNode> casesOf(AbstractInsnNode instruction) {
        List<LabelNode> cases = new ArrayList<>();
        if (instruction instanceof TableSwitchInsnNode table) {
            cases.addAll(table.labels);
            cases.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            cases.addAll(lookup.labels);
            cases.add(lookup.dflt);
        }
        return cases;
    }

    /** The source line of each instruction; 0 where none is recorded. */
    public static int[] linesOf(MethodNode method) {
        int[] lines = new int[method.instructions.size()];
        int line = 0;
        int at = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number)
                line = number.line;
            lines[at++] = line;
        }
        return lines;
    }
}
