package assay.bytecode;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** A method in the class that declares it. There is one of these for each. */
public final class Method {
    public final JavaClass owner;
    public final MethodNode node;

    Method(JavaClass owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
    }

    public boolean is(int access) {
        return (node.access & access) != 0;
    }

    public boolean isStatic() {
        return is(Opcodes.ACC_STATIC);
    }

    public boolean isConstructor() {
        return node.name.equals("<init>");
    }

    public boolean isVirtual() {
        return !is(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE) && !isConstructor();
    }

    public boolean hasCode() {
        return node.instructions.size() > 0;
    }

    public Type[] parameters() {
        return Type.getArgumentTypes(node.desc);
    }

    public String selector() {
        return node.name + node.desc;
    }

    public String linkName() {
        return owner.name + "." + selector();
    }
}
