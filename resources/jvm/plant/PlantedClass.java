package assay.plant;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One class with a call of {@code assay.trial.Sites} before each site. No such call branches or
 * changes the shape of the stack, so the class's frames hold and no other class need be read.
 */
final class PlantedClass {
    private final ClassNode type = new ClassNode();
    private final Set<String> names = new HashSet<>();
    private final List<List<Object>> rows = new ArrayList<>();
    private byte[] bytes;
    private int nextSite;

    /** Throws an unchecked exception if {@code original} is not a class that ASM can read. */
    PlantedClass(byte[] original, int firstSite) {
        nextSite = firstSite;
        new ClassReader(original).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0 && (method.access & Opcodes.ACC_BRIDGE) == 0)
                plant(method);
        }
        try {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            bytes = writer.toByteArray();
        } catch (MethodTooLargeException | ClassTooLargeException tooLarge) {
            bytes = original;
            rows.add(List.of("unwatched", firstSite, nextSite));
        }
    }

    byte[] bytes() {
        return bytes;
    }

    /** As {@link Plant} describes them. */
    List<List<Object>> rows() {
        return rows;
    }

    int nextSite() {
        return nextSite;
    }

    private void plant(MethodNode method) {
        List<Site> sites = SiteFinder.sitesOf(method);
        rows.add(List.of("method", type.name + "." + method.name + method.desc, nameOf(method),
                sourceFile(), firstLineOf(method)));
        method.instructions.insert(probe(""));
        for (Site site : sites) {
            rows.add(List.of("site", site.sink(), site.flaw(), site.operation(), site.line()));
            method.instructions.insertBefore(site.before(), probe(site.flaw()));
        }
    }

    private InsnList probe(String flaw) {
        return switch (flaw) {
            case "bound", "copy", "index" -> call("raise", "(II)I");
            case "allocation" -> call("divide", "(II)I");
            case "null" -> call("dereference", "(I)V");
            default -> call("reach", "(I)V");
        };
    }

    private InsnList call(String name, String descriptor) {
        InsnList code = new InsnList();
        code.add(new LdcInsnNode(nextSite++));
        code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, "assay/trial/Sites", name, descriptor));
        return code;
    }

    /** {@code a.b.C.parse(String, int)}, unless another method already goes by that. */
    private String nameOf(MethodNode method) {
        String member = type.name.replace('/', '.') + "." + method.name;
        StringJoiner name = new StringJoiner(", ", member + "(", ")");
        for (Type parameter : Type.getArgumentTypes(method.desc))
            name.add(SiteFinder.simpleName(parameter.getClassName().replace('.', '/')));
        return names.add(name.toString()) ? name.toString() : member + method.desc;
    }

    private String sourceFile() {
        String folder = type.name.substring(0, type.name.lastIndexOf('/') + 1);
        return type.sourceFile == null ? type.name + ".class" : folder + type.sourceFile;
    }

    private static int firstLineOf(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode number)
                return number.line;
        }
        return 0;
    }
}
