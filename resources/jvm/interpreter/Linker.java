package assay.interpreter;

import assay.interpreter.Routine.Operation;
import assay.interpreter.Routine.Term;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the classes and members that plans name. It runs none of their code. */
final class Linker {
    private final ClassLoader loader;
    private final Map<String, Class<?>> types = new HashMap<>();
    private final Map<String, MethodHandle> members = new HashMap<>();

    Linker(ClassLoader loader) {
        this.loader = loader;
        for (Class<?> primitive : List.of(boolean.class, byte.class, char.class, short.class,
                     int.class, long.class, float.class, double.class)) {
            types.put(primitive.getName(), primitive);
        }
    }

    Class<?> type(String sourceName) throws ClassNotFoundException {
        Class<?> type = types.get(sourceName);
        if (type == null) {
            type = sourceName.endsWith("[]")
                    ? type(sourceName.substring(0, sourceName.length() - 2)).arrayType()
                    : load(sourceName);
            types.put(sourceName, type);
        }
        return type;
    }

    // A source name does not say where its package ends.
    private Class<?> load(String sourceName) throws ClassNotFoundException {
        StringBuilder name = new StringBuilder(sourceName);
        for (int dot = name.length(); dot >= 0; dot = name.lastIndexOf(".")) {
            if (dot < name.length()) {
                name.setCharAt(dot, '$');
            }
            try {
                return Class.forName(name.toString(), false, loader);
            } catch (ClassNotFoundException absent) {
                // It may be nested in another.
            }
        }
        throw new ClassNotFoundException(sourceName);
    }

    /** It takes an array of the term's operands, and returns an object. */
    MethodHandle member(Term term) throws ReflectiveOperationException {
        StringBuilder key = new StringBuilder(term.owner()).append('.').append(term.text());
        key.append(term.operation()).append(term.descriptor());
        term.operands().forEach(operand -> key.append(',').append(operand.type()));
        MethodHandle spread = members.get(key.toString());
        if (spread == null) {
            MethodHandle direct = find(term).asFixedArity();
            int count = term.operands().size();
            if (direct.type().parameterCount() != count) {
                throw new NoSuchMethodException(term.owner() + "." + term.text());
            }
            spread = direct.asType(MethodType.genericMethodType(count))
                             .asSpreader(Object[].class, count);
            members.put(key.toString(), spread);
        }
        return spread;
    }

    private MethodHandle find(Term term) throws ReflectiveOperationException {
        if (term.operation() == Operation.HELPER) {
            return helper(term.text());
        }
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        Class<?> owner = type(term.owner());
        return switch (term.operation()) {
            case FIELD ->
                lookup.findStaticGetter(owner, term.text(), owner.getField(term.text()).getType());
            case STATIC -> lookup.findStatic(owner, term.text(), typeOf(term, owner));
            case METHOD -> lookup.findVirtual(owner, term.text(), typeOf(term, owner));
            default -> lookup.findConstructor(owner, typeOf(term, owner));
        };
    }

    private MethodType typeOf(Term call, Class<?> owner) throws ReflectiveOperationException {
        if (call.descriptor().startsWith("(")) {
            return MethodType.fromMethodDescriptorString(call.descriptor(), loader);
        }
        List<Class<?>> given = new ArrayList<>();
        int first = call.operation() == Operation.METHOD ? 1 : 0;
        for (Term operand : call.operands().subList(first, call.operands().size())) {
            given.add(type(operand.type()));
        }
        Class<?>[] parameters = given.toArray(new Class<?>[0]);
        Class<?> returns = call.operation() == Operation.CONSTRUCT
                ? void.class
                : owner.getMethod(call.text(), parameters).getReturnType();
        return MethodType.methodType(returns, parameters);
    }

    private static MethodHandle helper(String name) throws ReflectiveOperationException {
        for (Method method : Helpers.class.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return MethodHandles.lookup().unreflect(method);
            }
        }
        throw new NoSuchMethodException(name);
    }
}
