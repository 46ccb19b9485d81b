package assay.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import assay.bytecode.Instructions;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** The texts and numbers in a method's code that an input may have to match. */
final class Constants {
    private static final int LONGEST_TEXT = 256;

    private final Set<String> texts = new LinkedHashSet<>(); // in hexadecimal
    private final Set<Number> numbers = new LinkedHashSet<>();
    private final ByteArrayOutputStream literal = new ByteArrayOutputStream();

    private Constants() {}

    static void write(Method method, Records out) {
        Constants found = new Constants();
        method.node.instructions.forEach(found::note);
        found.endLiteral();
        if (!found.texts.isEmpty())
            out.write("texts", found.texts);
        if (!found.numbers.isEmpty())
            out.write("numbers", found.numbers);
    }

    private void note(AbstractInsnNode instruction) {
        Object constant = Instructions.constantOf(instruction);
        AbstractInsnNode next = instruction.getNext();
        if (constant instanceof String text) {
            addText(text.getBytes(UTF_8));
        } else if (constant instanceof Integer || constant instanceof Long) {
            if (next != null && next.getOpcode() == Opcodes.BASTORE)
                literal.write(((Number) constant).byteValue());
            else if (instruction.getOpcode() == Opcodes.LDC || next instanceof JumpInsnNode)
                numbers.add((Number) constant);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            numbers.addAll(lookup.keys);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            for (int at = 0; at < table.labels.size(); ++at) {
                if (table.labels.get(at) != table.dflt)
                    numbers.add(table.min + at);
            }
        } else if (instruction.getOpcode() == Opcodes.NEWARRAY) {
            endLiteral();
        }
    }

    private void endLiteral() {
        addText(literal.toByteArray());
        literal.reset();
    }

    private void addText(byte[] bytes) {
        if (bytes.length > 0 && bytes.length <= LONGEST_TEXT)
            texts.add(HexFormat.of().formatHex(bytes));
    }
}
