package assay.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What extends what, and so which methods a call may run. Names have slashes. */
public final class Hierarchy {
    public static final String OBJECT = "java/lang/Object";
    private static final int DEEPEST_NESTING = 32;

    private final ClassPath classes;
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<String, List<JavaClass>> subtypes = new HashMap<>();
    private final Map<String, List<Method>> dispatches = new HashMap<>();

    public Hierarchy(ClassPath classes) {
        this.classes = classes;
        for (JavaClass each : classes.library()) {
            for (String base : supertypes(each.name))
                subtypes.computeIfAbsent(base, name -> new ArrayList<>()).add(each);
        }
    }

    public JavaClass find(String name) {
        return classes.find(name);
    }

    /** Itself, its superclasses from the nearest, and then its interfaces; missing ones too. */
    public Set<String> supertypes(String name) {
        return supertypes.computeIfAbsent(name, this::collectSupertypes);
    }

    public boolean isSubtype(String name, String base) {
        return base.equals(OBJECT) || supertypes(name).contains(base);
    }

    /** The declaration that a call names; null if that is in a missing class. */
    public Method resolve(String owner, String selector) {
        Method abstractOne = null;
        for (String name : supertypes(owner.startsWith("[") ? OBJECT : owner)) {
            JavaClass each = find(name);
            Method method = each == null ? null : each.method(selector);
            if (method != null && !method.is(Opcodes.ACC_ABSTRACT))
                return abstractOne == null || abstractOne.owner.is(Opcodes.ACC_INTERFACE)
                        ? method
                        : abstractOne;
            if (abstractOne == null)
                abstractOne = method;
        }
        return abstractOne;
    }

    public Method resolve(MethodInsnNode call) {
        return resolve(call.owner, call.name + call.desc);
    }

    /** What a call may run. Overrides count only if it is made on one of the library's types. */
    public List<Method> targets(MethodInsnNode call) {
        if (call.getOpcode() == Opcodes.INVOKEVIRTUAL
                || call.getOpcode() == Opcodes.INVOKEINTERFACE)
            return dispatch(call.owner, call.name + call.desc);
        Method named = resolve(call);
        return named == null ? List.of() : List.of(named);
    }

    public List<Method> dispatch(String owner, String selector) {
        return dispatches.computeIfAbsent(owner + "." + selector, key -> {
            Method named = resolve(owner, selector);
            if (named == null)
                return List.of();
            JavaClass receiver = find(owner);
            if (receiver == null || receiver.home != JavaClass.Home.LIBRARY || !named.isVirtual())
                return List.of(named);
            Set<Method> found = new LinkedHashSet<>();
            for (JavaClass each : subtypes.get(owner)) {
                Method method = resolve(each.name, selector);
                if (method != null && !method.is(Opcodes.ACC_ABSTRACT))
                    found.add(method);
            }
            return found.isEmpty() ? List.of(named) : List.copyOf(found);
        });
    }

    /** The declarations that a method overrides, nearest first. */
    public List<Method> overridden(Method method) {
        List<Method> found = new ArrayList<>();
        if (!method.isVirtual())
            return found;
        for (String name : supertypes(method.owner.name)) {
            JavaClass base = find(name);
            Method other = base == null ? null : base.method(method.selector());
            if (other != null && other != method && other.isVirtual())
                found.add(other);
        }
        return found;
    }

    /** Whether code in any package may name it. */
    public boolean isPublic(String name) {
        JavaClass each = find(name);
        for (int depth = 0; each != null && depth < DEEPEST_NESTING; ++depth) {
            InnerClassNode nesting = each.nesting();
            if (nesting == null)
                return each.is(Opcodes.ACC_PUBLIC) && !each.is(Opcodes.ACC_SYNTHETIC);
            if (nesting.outerName == null || (nesting.access & Opcodes.ACC_PUBLIC) == 0)
                return false;
            each = find(nesting.outerName);
        }
        return false;
    }

    /** `a/b/Outer$Inner` gives `a.b.Outer.Inner`. A dollar that does not nest stays. */
    public String sourceName(String name) {
        JavaClass each = name.contains("$") ? find(name) : null;
        InnerClassNode nesting = each == null ? null : each.nesting();
        if (nesting == null || nesting.outerName == null || nesting.innerName == null
                || nesting.outerName.length() >= name.length())
            return name.replace('/', '.');
        return sourceName(nesting.outerName) + "." + nesting.innerName;
    }

    private Set<String> collectSupertypes(String name) {
        Set<String> found = new LinkedHashSet<>();
        for (String each = name; each != null && found.add(each);) {
            JavaClass read = find(each);
            each = read == null ? null : read.node.superName;
        }
        List<String> pending = new ArrayList<>(found);
        for (int next = 0; next < pending.size(); ++next) {
            JavaClass read = find(pending.get(next));
            if (read != null)
                read.node.interfaces.stream().filter(found::add).forEach(pending::add);
        }
        return found;
    }
}
