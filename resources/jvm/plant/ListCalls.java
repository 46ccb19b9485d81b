package assay.plant;

import assay.bytecode.ClassFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * {@code ListCalls CLASS ENTRY...} prints each method and field that a class, or one nested in it,
 * refers to: {@code a/b/C.parse([B)V}, {@code a/b/C.NAME:I}. An empty CLASS stands for all.
 */
public final class ListCalls {
    private ListCalls() {}

    public static void main(String[] arguments) throws IOException {
        String name = arguments[0].replace('.', '/');
        List<String> classPath = List.of(arguments).subList(1, arguments.length);
        Set<String> members = new TreeSet<>();
        for (Map.Entry<String, byte[]> file : ClassFiles.in(classPath).entrySet()) {
            if (!isPartOf(name, file.getKey()))
                continue;
            ClassNode type = new ClassNode();
            new ClassReader(file.getValue()).accept(type, ClassReader.SKIP_FRAMES);
            for (MethodNode method : type.methods)
                method.instructions.forEach(instruction -> add(instruction, members));
        }
        members.forEach(new PrintStream(System.out, true, StandardCharsets.UTF_8)::println);
    }

    private static boolean isPartOf(String name, String file) {
        return name.isEmpty() || file.equals(name + ".class") || file.startsWith(name + "$");
    }

    private static void add(AbstractInsnNode instruction, Set<String> members) {
        if (instruction instanceof MethodInsnNode call) {
            members.add(call.owner + "." + call.name + call.desc);
        } else if (instruction instanceof FieldInsnNode field) {
            members.add(field.owner + "." + field.name + ":" + field.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            for (Object argument : dynamic.bsmArgs) {
                if (argument instanceof Handle target)
                    members.add(target.getOwner() + "." + target.getName() + target.getDesc());
            }
        }
    }
}
