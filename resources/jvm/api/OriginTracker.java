package assay.api;

import assay.api.Origin.Kind;
import assay.bytecode.Instructions;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Tells ASM's analyser the Origin of what each instruction gives. */
final class OriginTracker extends Interpreter<Origin> {
    private static final Origin NARROW = Origin.of(Kind.OTHER, null, 1);
    private static final Origin WIDE = Origin.of(Kind.OTHER, null, 2);

    private final BasicInterpreter sizes = new BasicInterpreter();
    private int nextParameter;

    OriginTracker() {
        super(Opcodes.ASM9);
    }

    @Override
    public Origin newValue(Type type) {
        return like(sizes.newValue(type));
    }

    @Override
    public Origin newParameterValue(boolean isInstanceMethod, int local, Type type) {
        return Origin.of(Kind.PARAMETER, nextParameter++, type.getSize());
    }

    @Override
    public Origin newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        int size = sizes.newOperation(instruction).getSize();
        if (opcode == Opcodes.ACONST_NULL)
            return Origin.of(Kind.NULL, null, size);
        if (opcode == Opcodes.NEW)
            return Origin.of(Kind.NEW, ((TypeInsnNode) instruction).desc, size);
        if (opcode == Opcodes.GETSTATIC)
            return Origin.of(Kind.FIELD, null, size);
        Object constant = Instructions.constantOf(instruction);
        return Origin.of(constant == null ? Kind.OTHER : Kind.CONSTANT, constant, size);
    }

    @Override
    public Origin copyOperation(AbstractInsnNode instruction, Origin value) {
        return value;
    }

    @Override
    public Origin unaryOperation(AbstractInsnNode instruction, Origin value)
            throws AnalyzerException {
        Origin plain = like(sizes.unaryOperation(instruction, null));
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.CHECKCAST)
            return value;
        if (opcode == Opcodes.GETFIELD)
            return Origin.of(Kind.FIELD, null, plain.size());
        if (opcode == Opcodes.INSTANCEOF && value.parameter() >= 0)
            return Origin.of(Kind.INSTANCE_TEST, value.detail(), 1);
        if (opcode == Opcodes.ANEWARRAY && value.kind() == Kind.CONSTANT
                && value.detail().equals(0))
            return Origin.of(Kind.EMPTY_ARRAY, null, 1);
        return plain;
    }

    @Override
    public Origin binaryOperation(AbstractInsnNode instruction, Origin left, Origin right)
            throws AnalyzerException {
        return like(sizes.binaryOperation(instruction, null, null));
    }

    @Override
    public Origin ternaryOperation(
            AbstractInsnNode instruction, Origin array, Origin index, Origin value) {
        return null;
    }

    @Override
    public Origin naryOperation(AbstractInsnNode instruction, List<? extends Origin> values)
            throws AnalyzerException {
        Origin plain = like(sizes.naryOperation(instruction, null));
        if (plain == null || !(instruction instanceof MethodInsnNode call))
            return plain;
        return JdkKnowledge.isNullCheck(call) ? values.get(0)
                                              : Origin.of(Kind.CALL, call, plain.size());
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Origin value, Origin expected) {}

    @Override
    public Origin merge(Origin left, Origin right) {
        return left.merge(right);
    }

    private static Origin like(BasicValue value) {
        if (value == null)
            return null;
        return value.getSize() == 2 ? WIDE : NARROW;
    }
}
