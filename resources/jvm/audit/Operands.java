package assay.audit;

import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** For each instruction of a method, those that may have made its operands, through any copies. */
final class Operands extends SourceInterpreter {
    /** Stand for the parameters, as if they had made them. */
    final List<AbstractInsnNode> parameters = new ArrayList<>();

    private final Map<AbstractInsnNode, List<? extends SourceValue>> operands = new HashMap<>();

    Operands(Method method) throws AnalyzerException {
        super(Opcodes.ASM9);
        new Analyzer<>(this).analyze(method.owner.name, method.node);
    }

    List<? extends SourceValue> of(AbstractInsnNode instruction) {
        return operands.getOrDefault(instruction, List.of());
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
        parameters.add(new InsnNode(Opcodes.NOP));
        return new SourceValue(type.getSize(), parameters.get(parameters.size() - 1));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
        return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
        if (instruction.getOpcode() == Opcodes.CHECKCAST)
            return value;
        operands.put(instruction, List.of(value));
        return super.unaryOperation(instruction, value);
    }

    @Override
    public SourceValue binaryOperation(
            AbstractInsnNode instruction, SourceValue left, SourceValue right) {
        operands.put(instruction, List.of(left, right));
        return super.binaryOperation(instruction, left, right);
    }

    @Override
    public SourceValue ternaryOperation(
            AbstractInsnNode instruction, SourceValue array, SourceValue index, SourceValue value) {
        operands.put(instruction, List.of(array, index, value));
        return super.ternaryOperation(instruction, array, index, value);
    }

    @Override
    public SourceValue naryOperation(
            AbstractInsnNode instruction, List<? extends SourceValue> values) {
        operands.put(instruction, values);
        return super.naryOperation(instruction, values);
    }
}
