package assay.audit;

import assay.audit.Node.Kind;
import assay.audit.Step.Place;
import assay.bytecode.Instructions;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.SourceValue;

/** One call of one of the harness's methods: what each of its instructions gives. */
final class Activation {
    private static final Map<Integer, String> BUFFER_TYPES =
            Map.of(Opcodes.T_BYTE, "byte[]", Opcodes.T_CHAR, "char[]");

    private final Lift lift;
    private final Method method;
    private final Operands operands;
    private final Node result;
    private final Map<AbstractInsnNode, Node> values = new HashMap<>();
    private final Set<AbstractInsnNode> performed = new HashSet<>();

    Activation(Lift lift, Method method, Operands operands, List<Node> arguments, Node result) {
        this.lift = lift;
        this.method = method;
        this.operands = operands;
        this.result = result;
        for (int at = 0; at < arguments.size() && at < operands.parameters.size(); ++at)
            values.put(operands.parameters.get(at), arguments.get(at));
    }

    Place placeOf(int line) {
        return new Place(method.owner.sourceFile(), line);
    }

    List<Node> operandsOf(AbstractInsnNode instruction) {
        List<Node> nodes = new ArrayList<>();
        for (SourceValue operand : operands.of(instruction)) {
            Node either = new Node();
            if (operand.insns.size() == 1)
                either = valueOf(operand.insns.iterator().next());
            else
                operand.insns.stream().map(this::valueOf).forEach(either::include);
            nodes.add(either);
        }
        return nodes;
    }

    void perform(AbstractInsnNode instruction, Place place, List<Step> steps) {
        performed.add(instruction);
        List<Node> given = operandsOf(instruction);
        Node value = valueOf(instruction);
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            lift.calls.make(new Calls.Site(call, given, value, variableAfter(call), place), steps);
        } else if (instruction instanceof FieldInsnNode access) {
            accessField(access, given, value);
        } else if (Instructions.isArrayStore(opcode)) {
            store(given.get(2), given.get(0));
        } else if (Instructions.isReturn(opcode)) {
            given.forEach(result::include);
        } else if (opcode != Opcodes.ARRAYLENGTH) { // a length is none of the input's bytes
            given.forEach(operand -> operand.flowsInto(value));
            describe(instruction, given, value);
        }
    }

    /** A close that the walk did not come to is in a `finally`, for when something is thrown. */
    void finish() {
        for (AbstractInsnNode instruction : method.node.instructions) {
            if (instruction instanceof MethodInsnNode call && !performed.contains(call)
                    && (Calls.isClose(call) || lift.harness.isOwn(call.owner)))
                operandsOf(call).forEach(Node::keep);
        }
    }

    private Node valueOf(AbstractInsnNode instruction) {
        return values.computeIfAbsent(instruction, key -> new Node());
    }

    private void describe(AbstractInsnNode instruction, List<Node> given, Node value) {
        Object constant = Instructions.constantOf(instruction);
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.ACONST_NULL) {
            value.become(Kind.NULL, "");
        } else if (constant instanceof String text) {
            value.become(Kind.TEXT, text);
        } else if (constant instanceof Number) {
            value.become(Kind.NUMBER, constant.toString());
        } else if (constant instanceof Type type && type.getSort() != Type.METHOD) {
            value.become(Kind.CONSTANT, type.getClassName().replace('$', '.') + ".class");
        } else if (opcode == Opcodes.NEW && lift.harness.isOwn(((TypeInsnNode) instruction).desc)) {
            value.become(Kind.OWN, ((TypeInsnNode) instruction).desc);
        } else if (opcode == Opcodes.NEWARRAY && value.kind == Kind.OPAQUE) {
            String type = BUFFER_TYPES.get(((IntInsnNode) instruction).operand);
            Node size = given.get(0).settled();
            if (type != null && size.kind == Kind.NUMBER)
                value.become(Kind.BUFFER, lift.declareBuffer(type, size.text));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic
                && dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")
                && dynamic.bsmArgs.length > 1 && dynamic.bsmArgs[1] instanceof Handle body
                && value.kind == Kind.OPAQUE) {
            value.become(Kind.LAMBDA, "").lambda = body;
            value.members.addAll(given);
        }
    }

    // All objects of a class share each field, and it may hold anything that it was ever given.
    private void accessField(FieldInsnNode access, List<Node> given, Node value) {
        int opcode = access.getOpcode();
        boolean isOwn = lift.harness.isOwn(access.owner);
        if (opcode == Opcodes.GETSTATIC && !isOwn) {
            value.become(Kind.CONSTANT,
                    lift.harness.hierarchy.sourceName(access.owner) + "." + access.name);
        } else if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD) {
            lift.initialise(access.owner);
            if (isOwn)
                value.include(lift.field(access));
            given.forEach(object -> object.flowsInto(value));
        } else {
            Node stored = given.get(given.size() - 1);
            store(stored, given.get(0));
            Kind kind = stored.settled().kind;
            if (kind != Kind.NULL && kind != Kind.NUMBER)
                lift.field(access).include(stored);
            if (opcode == Opcodes.PUTSTATIC)
                lift.tested.add(stored);
        }
    }

    private static void store(Node stored, Node container) {
        stored.flowsInto(container);
        stored.keep();
    }

    // The name of the variable that a call's result goes into; else null.
    private String variableAfter(MethodInsnNode call) {
        AbstractInsnNode next = call.getNext();
        while (next != null
                && (next.getOpcode() == Opcodes.CHECKCAST || next.getOpcode() == Opcodes.DUP))
            next = next.getNext();
        if (!(next instanceof VarInsnNode store) || store.getOpcode() != Opcodes.ASTORE
                || method.node.localVariables == null)
            return null;
        int after = method.node.instructions.indexOf(store) + 1;
        for (LocalVariableNode local : method.node.localVariables) {
            if (local.index == store.var && method.node.instructions.indexOf(local.start) <= after
                    && after <= method.node.instructions.indexOf(local.end))
                return local.name;
        }
        return null;
    }
}
