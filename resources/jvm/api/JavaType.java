package assay.api;

import assay.bytecode.Hierarchy;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/** A type as source code has it. */
interface JavaType {
    /** A class, or a primitive. */
    record Named(Type type, List<JavaType> arguments) implements JavaType {}

    record ArrayOf(JavaType element) implements JavaType {}

    record Variable(String name) implements JavaType {}

    record Wildcard(boolean isLower, JavaType bound) implements JavaType {}

    JavaType OBJECT = of(Type.getObjectType(Hierarchy.OBJECT));

    static JavaType of(Type type) {
        return type.getSort() == Type.ARRAY
                ? new ArrayOf(of(Type.getType(type.getDescriptor().substring(1))))
                : new Named(type, List.of());
    }

    /** With each variable replaced. One that the scope lacks may be anything. */
    default JavaType in(Map<String, JavaType> scope) {
        if (this instanceof Variable variable)
            return scope.getOrDefault(variable.name, new Wildcard(false, OBJECT));
        if (this instanceof ArrayOf array)
            return new ArrayOf(array.element.in(scope).upperBound());
        if (this instanceof Wildcard wildcard) {
            JavaType bound = wildcard.bound.in(scope);
            return wildcard.isLower && bound instanceof Wildcard
                    ? new Wildcard(false, OBJECT)
                    : new Wildcard(wildcard.isLower, bound.upperBound());
        }
        Named named = (Named) this;
        return new Named(named.type, named.arguments.stream().map(each -> each.in(scope)).toList());
    }

    default JavaType upperBound() {
        if (this instanceof Wildcard wildcard)
            return wildcard.isLower ? OBJECT : wildcard.bound;
        return this;
    }

    default Type erasure() {
        if (this instanceof ArrayOf array)
            return Type.getType("[" + array.element.erasure().getDescriptor());
        if (this instanceof Named named)
            return named.type;
        return this instanceof Wildcard ? upperBound().erasure() : OBJECT.erasure();
    }

    default String spell(Hierarchy hierarchy) {
        if (this instanceof ArrayOf array)
            return array.element.spell(hierarchy) + "[]";
        if (this instanceof Variable variable)
            return variable.name;
        if (this instanceof Wildcard wildcard) {
            String bound = wildcard.bound.spell(hierarchy);
            if (wildcard.isLower)
                return "? super " + bound;
            return bound.equals("java.lang.Object") ? "?" : "? extends " + bound;
        }
        Named named = (Named) this;
        if (named.type.getSort() != Type.OBJECT)
            return named.type.getClassName();
        String name = hierarchy.sourceName(named.type.getInternalName());
        if (named.arguments.isEmpty())
            return name;
        List<String> spelled = named.arguments.stream().map(each -> each.spell(hierarchy)).toList();
        return name + "<" + String.join(", ", spelled) + ">";
    }
}
