package assay.plant;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Finds where one method does dangerous things, and where a defect could be planted in it. */
final class SiteFinder implements Opcodes {
    private static final Set<String> MEASURES = Set.of("length", "size", "limit", "remaining");

    private final List<Site> sites = new ArrayList<>();
    private final List<Site> likelyBounds = new ArrayList<>();
    private AbstractInsnNode current;
    private AbstractInsnNode previous;
    private int line;

    private SiteFinder() {}

    static List<Site> sitesOf(MethodNode method) {
        SiteFinder finder = new SiteFinder();
        for (AbstractInsnNode instruction : method.instructions) finder.visit(instruction);
        // A comparison with a plain variable guards memory only where there is some to guard.
        if (finder.sites.stream().anyMatch(site -> site.sink().equals("indexing")))
            finder.sites.addAll(finder.likelyBounds);
        return finder.sites;
    }

    /** {@code a/b/Outer$Inner} gives {@code Outer$Inner}. */
    static String simpleName(String internalName) {
        return internalName.substring(internalName.lastIndexOf('/') + 1);
    }

    private void visit(AbstractInsnNode instruction) {
        if (instruction instanceof LineNumberNode number)
            line = number.line;
        int opcode = instruction.getOpcode();
        if (opcode < 0)
            return;
        previous = current;
        current = instruction;
        if (opcode >= IALOAD && opcode <= SALOAD)
            add("indexing", "index", "");
        else if (opcode >= IASTORE && opcode <= SASTORE && !fillsLiteral())
            add("indexing", "", "");
        else if ((opcode == NEWARRAY || opcode == ANEWARRAY) && !isConstant(previous))
            add("allocation", "allocation", "new[]");
        else if (opcode == CHECKCAST)
            add("cast", "", simpleName(((TypeInsnNode) instruction).desc));
        else if (opcode >= IF_ICMPLT && opcode <= IF_ICMPLE)
            visitComparison(opcode == IF_ICMPLT || opcode == IF_ICMPGE);
        else if (instruction instanceof MethodInsnNode call)
            visitCall(call);
    }

    private void visitComparison(boolean isStrict) {
        Site bound = new Site(current, "", "bound", isStrict ? "<" : "<=", line);
        int source = previous.getOpcode();
        if (source == ARRAYLENGTH
                || (previous instanceof MethodInsnNode call && MEASURES.contains(call.name)))
            sites.add(bound);
        else if (isStrict && (source == ILOAD || source == GETFIELD))
            likelyBounds.add(bound);
    }

    private void visitCall(MethodInsnNode call) {
        String sink = Sinks.kindOf(call);
        String owner = simpleName(call.owner);
        String operation = call.name.equals("<init>") ? "new " + owner : owner + "." + call.name;
        boolean hasObject =
                call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
        if (sink.equals("indexing"))
            add(sink, "index", operation);
        else if (operation.equals("System.arraycopy") && !sink.isEmpty())
            add(sink, "copy", operation);
        else if (hasObject || !sink.isEmpty())
            add(sink, hasObject ? "null" : "", operation);
    }

    /** A table of constants would otherwise give thousands of sites that no input has a say in. */
    private boolean fillsLiteral() {
        return isConstant(previous) && isConstant(previous.getPrevious());
    }

    private static boolean isConstant(AbstractInsnNode instruction) {
        return instruction != null && instruction.getOpcode() >= ACONST_NULL
                && instruction.getOpcode() <= LDC;
    }

    private void add(String sink, String flaw, String operation) {
        sites.add(new Site(current, sink, flaw, operation, line));
    }
}
