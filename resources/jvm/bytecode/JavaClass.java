package assay.bytecode;

import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** One class file that has been read. There is one of these for each name. */
public final class JavaClass {
    public enum Home { LIBRARY, DEPENDENCY, JDK }

    public final ClassNode node;
    public final String name; // with slashes
    public final Home home;
    public final Archive archive; // null unless it was found on the class path

    private final Map<String, Method> methods = new LinkedHashMap<>();

    JavaClass(ClassNode node, Home home, Archive archive) {
        this.node = node;
        this.name = node.name;
        this.home = home;
        this.archive = archive;
        for (MethodNode method : node.methods)
            methods.put(method.name + method.desc, new Method(this, method));
    }

    /** A class that is missing, as far as one call shows it. */
    public static JavaClass imaginedFor(MethodInsnNode call) {
        ClassNode node = new ClassNode();
        node.name = call.owner;
        int access = call.getOpcode() == Opcodes.INVOKESTATIC ? Opcodes.ACC_STATIC : 0;
        node.methods.add(new MethodNode(access, call.name, call.desc, null, null));
        return new JavaClass(node, Home.DEPENDENCY, null);
    }

    public Iterable<Method> methods() {
        return methods.values();
    }

    /** Null unless it declares the method itself. */
    public Method method(String nameAndDescriptor) {
        return methods.get(nameAndDescriptor);
    }

    public boolean is(int access) {
        return (node.access & access) != 0;
    }

    public boolean isConcrete() {
        return !is(Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE);
    }

    public boolean isEnum() {
        return "java/lang/Enum".equals(node.superName);
    }

    /** How it is nested in another class; null if it is not. */
    public InnerClassNode nesting() {
        for (InnerClassNode inner : node.innerClasses) {
            if (inner.name.equals(name))
                return inner;
        }
        return null;
    }

    /** With a slash at its end, unless it is the unnamed package. */
    public String folder() {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** From the root of the packages; empty if the class does not say. */
    public String sourceFile() {
        return node.sourceFile == null ? "" : folder() + node.sourceFile;
    }

    public String binaryName() {
        return name.replace('/', '.');
    }
}
