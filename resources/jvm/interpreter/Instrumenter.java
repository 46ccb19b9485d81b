package assay.interpreter;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Adds probes to one class: at each method's entry, branch, case and handler. A branch's probe gets
 * a copy of its operands, so there is no new jump, and the class's frames stay right.
 */
final class Instrumenter implements Opcodes {
    /** The method by the hash of its link name, and the probe within it; 0 is its entry. */
    record Edge(int method, int index) {}

    private static final String PROBES = "assay/interpreter/Probes";
    private static final String OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
    private static final Set<String> TEXT_TESTS =
            Set.of("equals", "equalsIgnoreCase", "startsWith", "endsWith", "contains");
    private static final int MORE_STACK = 3;

    private final ClassNode type = new ClassNode();
    private final List<Edge> edges = new ArrayList<>();
    private final int firstEdge;

    /** With ClassReader's flags, which never change how edges are numbered. */
    Instrumenter(byte[] classFile, int firstEdge, int flags) {
        this.firstEdge = firstEdge;
        new ClassReader(classFile).accept(type, flags);
        for (MethodNode method : type.methods) {
            if (method.name.equals("<clinit>")) {
                method.instructions.insert(
                        new MethodInsnNode(INVOKESTATIC, PROBES, "initialising", "()V"));
            } else if (method.instructions.size() > 0 && (method.access & ACC_BRIDGE) == 0) {
                // Whether a call passes a bridge depends on the type that it was compiled against.
                instrument(method);
            }
        }
    }

    List<Edge> edges() {
        return edges;
    }

    byte[] classFile() {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private void instrument(MethodNode method) {
        int before = edges.size();
        InsnList code = method.instructions;
        AbstractInsnNode[] original = code.toArray();
        code.insert(probe("hit", "(I)V", 1));

        Set<AbstractInsnNode> landings = new LinkedHashSet<>();
        for (AbstractInsnNode instruction : original) {
            casesOf(instruction).forEach(label -> landings.add(instructionAt(label)));
        }
        for (TryCatchBlockNode handler : method.tryCatchBlocks) {
            if (handler.type != null) { // that of a synchronized block would catch its own probe
                landings.add(instructionAt(handler.handler));
            }
        }
        for (AbstractInsnNode landing : landings) {
            if (landing.getOpcode() == NEW) { // frames name a new object by this very offset
                code.insert(landing, probe("hit", "(I)V", 1));
            } else {
                code.insertBefore(landing, probe("hit", "(I)V", 1));
            }
        }
        for (AbstractInsnNode instruction : original) {
            InsnList probe = probeBefore(instruction);
            if (probe != null) {
                code.insertBefore(instruction, probe);
            }
        }
        method.maxStack += MORE_STACK;
        int hash = (type.name + "." + method.name + method.desc).hashCode();
        for (int at = before; at < edges.size(); at++) {
            edges.set(at, new Edge(hash, at - before));
        }
    }

    private static AbstractInsnNode instructionAt(AbstractInsnNode node) {
        return node.getOpcode() >= 0 ? node : instructionAt(node.getNext());
    }

    private static List<LabelNode> casesOf(AbstractInsnNode instruction) {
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

    private InsnList probeBefore(AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case IFEQ, IFNE -> probe("equal", "(III)V", 2, DUP, ICONST_0);
            case IFLT, IFGE -> probe("less", "(III)V", 2, DUP, ICONST_0);
            case IFGT, IFLE -> probe("greater", "(III)V", 2, DUP, ICONST_0);
            case IF_ICMPEQ, IF_ICMPNE -> probe("equal", "(III)V", 2, DUP2);
            case IF_ICMPLT, IF_ICMPGE -> probe("less", "(III)V", 2, DUP2);
            case IF_ICMPGT, IF_ICMPLE -> probe("greater", "(III)V", 2, DUP2);
            case IFNULL, IFNONNULL -> probe("same", OBJECTS, 2, DUP, ACONST_NULL);
            case IF_ACMPEQ, IF_ACMPNE -> probe("same", OBJECTS, 2, DUP2);
            default -> testsText(instruction) ? probe("comparing", OBJECTS, 0, DUP2) : null;
        };
    }

    private static boolean testsText(AbstractInsnNode instruction) {
        return instruction instanceof MethodInsnNode call && call.owner.equals("java/lang/String")
                && TEXT_TESTS.contains(call.name) && call.desc.endsWith(";)Z");
    }

    private InsnList probe(String name, String descriptor, int edgeCount, int... operands) {
        InsnList code = new InsnList();
        for (int opcode : operands) {
            code.add(new InsnNode(opcode));
        }
        code.add(new LdcInsnNode(firstEdge + edges.size()));
        code.add(new MethodInsnNode(INVOKESTATIC, PROBES, name, descriptor));
        for (int added = 0; added < edgeCount; added++) {
            edges.add(null); // named once its method is done
        }
        return code;
    }
}
