package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * The classes that the library needs and the class path lacks. Annotations do not count. Each
 * question gives the name of one, or null.
 */
final class MissingClasses {
    private final Hierarchy hierarchy;
    private final Set<String> names = new TreeSet<>();

    MissingClasses(Hierarchy hierarchy, List<Method> library) {
        this.hierarchy = hierarchy;
        for (Method method : library) {
            toLoad(method.owner.name);
            inSignature(method);
            method.node.instructions.forEach(this::toRun);
        }
    }

    boolean isEmpty() {
        return names.isEmpty();
    }

    String toLoad(String name) {
        if (name == null || name.startsWith("["))
            return null;
        for (String each : hierarchy.supertypes(name)) {
            if (hierarchy.find(each) == null) {
                names.add(each);
                return each;
            }
        }
        return null;
    }

    String inSignature(Method method) {
        String absent = toLoad(classIn(Type.getReturnType(method.node.desc)));
        for (Type parameter : method.parameters())
            absent = absent == null ? toLoad(classIn(parameter)) : absent;
        for (String exception : method.node.exceptions)
            absent = absent == null ? toLoad(exception) : absent;
        return absent;
    }

    String toRun(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call)
            return toLoad(call.owner);
        if (instruction instanceof FieldInsnNode access)
            return toLoad(access.owner);
        return instruction instanceof TypeInsnNode use ? toLoad(use.desc) : null;
    }

    void write(Records out) {
        names.forEach(name -> out.write("missing", name.replace('/', '.')));
    }

    /** The class that a type is, or is an array of; else null. */
    static String classIn(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return element.getSort() == Type.OBJECT ? element.getInternalName() : null;
    }
}
