package assay.audit;

import assay.audit.Node.Kind;
import assay.audit.Step.Argument;
import assay.audit.Step.Test;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** A conditional jump or a switch, and what it tests. */
record Branch(int opcode, List<Node> operands) {
    static final Argument ZERO = Argument.of(Node.of(Kind.NUMBER, "0"));
    private static final Argument NULL = Argument.of(Node.of(Kind.NULL, ""));

    // In the order of the opcodes, from IFEQ and again from IF_ICMPEQ.
    private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");

    /** As when a helper is given null or a flag. */
    boolean isDecided() {
        Kind kind = operands.get(0).settled().kind;
        return testsNull()
                ? kind == Kind.NULL
                : kind == Kind.NUMBER && (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE);
    }

    /** Of one that is decided. */
    boolean jumps() {
        if (testsNull())
            return opcode == Opcodes.IFNULL;
        return operands.get(0).settled().text.equals("0") == (opcode == Opcodes.IFEQ);
    }

    /** Under which it jumps. */
    Test test() {
        Argument left = Argument.of(operands.get(0));
        if (testsNull() && left.kind() == Kind.RESOURCE)
            return new Test(opcode == Opcodes.IFNULL ? "==" : "!=", List.of(left, NULL));
        if (opcode < Opcodes.IFEQ || opcode > Opcodes.IF_ICMPLE || left.kind() != Kind.RESULT)
            return Test.SOMETIMES;
        Argument right = operands.size() == 1 ? ZERO : Argument.of(operands.get(1));
        return right.kind() == Kind.NUMBER
                ? new Test(RELATIONS.get((opcode - Opcodes.IFEQ) % RELATIONS.size()),
                          List.of(left, right))
                : Test.SOMETIMES;
    }

    private boolean testsNull() {
        return opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL;
    }
}
