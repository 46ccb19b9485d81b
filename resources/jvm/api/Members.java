package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.JavaClass.Home;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.SourceVersion;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Which methods are listed on a class, and with what types. */
final class Members {
    static final String CLOSE = "close()V";
    static final String CLOSEABLE = "java/lang/AutoCloseable";

    private final Hierarchy hierarchy;
    private final List<String> selection;

    Members(Hierarchy hierarchy, List<String> selection) {
        this.hierarchy = hierarchy;
        this.selection = selection;
    }

    boolean isListed(JavaClass each) {
        return each.home == Home.LIBRARY && hierarchy.isPublic(each.name)
                && SourceVersion.isName(hierarchy.sourceName(each.name));
    }

    /** Its own public methods, those that it inherits and no other class lists, and its close. */
    List<Member> of(JavaClass owner) {
        List<Member> members = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Set<String> listedElsewhere = new HashSet<>();
        Map<String, Map<String, JavaType>> scopes = scopesOf(owner);
        for (String name : hierarchy.supertypes(owner.name)) {
            JavaClass base = hierarchy.find(name);
            if (base == null || (base.home == Home.JDK && !hierarchy.isSubtype(name, CLOSEABLE)))
                continue;
            if (base != owner && isListed(base) && (isSelected(base) || !isSelected(owner)))
                listedElsewhere.addAll(hierarchy.supertypes(name));
            boolean isOffered = base.home != Home.JDK && !listedElsewhere.contains(name);
            for (Method method : base.methods()) {
                if (!isCallableOn(owner, method))
                    continue;
                Member member = view(owner, method, scopes.getOrDefault(name, Map.of()));
                boolean closes = method.selector().equals(CLOSE)
                        && hierarchy.isSubtype(owner.name, CLOSEABLE);
                if (seen.add(overloadOf(member)) && (isOffered || closes))
                    members.add(member);
            }
        }
        return members;
    }

    /** With the types that it has on `owner`, whose supertype's variables `outer` gives. */
    Member view(JavaClass owner, Method method, Map<String, JavaType> outer) {
        Signature signature = Signature.of(method.node.signature);
        Map<String, JavaType> scope = signature.scope(outer);
        Type[] erased = method.parameters();
        List<JavaType> parameters = new ArrayList<>();
        for (int at = 0; at < erased.length; ++at) {
            boolean isGiven = signature.parameters.size() == erased.length;
            parameters.add(
                    refine(erased[at], isGiven ? signature.parameters.get(at) : null, scope));
        }
        JavaType result = method.isConstructor()
                ? JavaType.of(Type.getObjectType(owner.name))
                : refine(Type.getReturnType(method.node.desc), signature.result, scope);
        return new Member(owner, method, parameters, nameable(result));
    }

    /** The type, or the nearest public one that it extends. */
    JavaType nameable(JavaType type) {
        String name = MissingClasses.classIn(type.erasure());
        if (name == null || hierarchy.find(name) == null || hierarchy.isPublic(name))
            return type;
        for (String base :
                hierarchy.supertypes(type instanceof JavaType.ArrayOf ? Hierarchy.OBJECT : name)) {
            if (hierarchy.isPublic(base) && !base.equals(Hierarchy.OBJECT))
                return JavaType.of(Type.getObjectType(base));
        }
        return JavaType.OBJECT;
    }

    private boolean isSelected(JavaClass each) {
        String name = each.binaryName().replace('$', '.') + ".";
        return selection.isEmpty()
                || selection.stream().anyMatch(
                        chosen -> name.startsWith(chosen.replace('$', '.') + "."));
    }

    private static boolean isCallableOn(JavaClass owner, Method method) {
        if (!method.is(Opcodes.ACC_PUBLIC) || method.is(Opcodes.ACC_SYNTHETIC))
            return false;
        if (method.isConstructor())
            return method.owner == owner && owner.isConcrete();
        if (!SourceVersion.isName(method.node.name))
            return false;
        if (method.owner == owner) {
            boolean isEveryEnums =
                    method.node.name.equals("values") || method.node.name.equals("valueOf");
            return !(owner.isEnum() && method.isStatic() && isEveryEnums);
        }
        if (method.isStatic())
            return !method.owner.is(Opcodes.ACC_INTERFACE | Opcodes.ACC_PUBLIC);
        return !(method.is(Opcodes.ACC_ABSTRACT) && owner.isConcrete());
    }

    private static String overloadOf(Member member) {
        StringBuilder key = new StringBuilder(member.method().node.name).append('(');
        member.parameters().forEach(type -> key.append(type.erasure().getDescriptor()));
        return key.toString();
    }

    // The generic type, unless the compiler would see something else.
    private JavaType refine(Type erased, JavaType generic, Map<String, JavaType> scope) {
        JavaType refined = generic == null ? null : generic.in(scope).upperBound();
        if (refined != null && refined.erasure().equals(erased))
            return refined;
        String name = refined == null ? null : MissingClasses.classIn(refined.erasure());
        String bound = MissingClasses.classIn(erased);
        boolean narrows = name != null && bound != null && hierarchy.isSubtype(name, bound);
        return narrows ? refined : JavaType.of(erased);
    }

    // For each supertype, what its variables stand for. Harnesses use a generic class raw, and the
    // supertypes of a raw class are raw too.
    private Map<String, Map<String, JavaType>> scopesOf(JavaClass owner) {
        Map<String, Map<String, JavaType>> scopes = new HashMap<>();
        boolean isRaw = !Signature.of(owner.node.signature).bounds.isEmpty();
        for (String name : hierarchy.supertypes(owner.name)) {
            JavaClass each = hierarchy.find(name);
            if (each == null || each.home == Home.JDK)
                continue;
            Signature signature = Signature.of(each.node.signature);
            Map<String, JavaType> scope =
                    scopes.computeIfAbsent(name, key -> signature.scope(Map.of()));
            for (JavaType supertype : isRaw ? List.<JavaType>of() : signature.supertypes)
                bind(supertype.in(scope), scopes);
        }
        return scopes;
    }

    private void bind(JavaType supertype, Map<String, Map<String, JavaType>> scopes) {
        JavaClass base = hierarchy.find(supertype.erasure().getInternalName());
        if (base == null || !(supertype instanceof JavaType.Named named))
            return;
        List<String> variables = List.copyOf(Signature.of(base.node.signature).bounds.keySet());
        if (variables.size() != named.arguments().size())
            return;
        Map<String, JavaType> scope = new HashMap<>();
        for (int at = 0; at < variables.size(); ++at)
            scope.put(variables.get(at), named.arguments().get(at));
        scopes.putIfAbsent(base.name, scope);
    }
}
