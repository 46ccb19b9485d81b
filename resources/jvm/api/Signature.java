package assay.api;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;

/** The generic signature of a class or a method. It is empty if there is none that can be read. */
final class Signature extends SignatureVisitor {
    final Map<String, JavaType> bounds = new LinkedHashMap<>(); // the first of each variable
    final List<JavaType> supertypes = new ArrayList<>();
    final List<JavaType> parameters = new ArrayList<>();
    JavaType result;

    private String variable;

    private Signature() {
        super(Opcodes.ASM9);
    }

    static Signature of(String text) {
        Signature signature = new Signature();
        try {
            if (text != null)
                new SignatureReader(text).accept(signature);
            return signature;
        } catch (IllegalArgumentException | IndexOutOfBoundsException garbled) {
            return new Signature(); // as obfuscators leave them, which the JVM does not mind
        }
    }

    /** `outer`, with each of its own variables standing for anything within its bound. */
    Map<String, JavaType> scope(Map<String, JavaType> outer) {
        Map<String, JavaType> scope = new HashMap<>(outer);
        bounds.forEach((name, bound) -> {
            JavaType erased = JavaType.of(bound.in(scope).erasure());
            scope.put(name, new JavaType.Wildcard(false, erased));
        });
        return scope;
    }

    @Override
    public void visitFormalTypeParameter(String name) {
        variable = name;
    }

    @Override
    public SignatureVisitor visitClassBound() {
        return new TypeReader(bound -> bounds.putIfAbsent(variable, bound));
    }

    @Override
    public SignatureVisitor visitInterfaceBound() {
        return visitClassBound();
    }

    @Override
    public SignatureVisitor visitSuperclass() {
        return new TypeReader(supertypes::add);
    }

    @Override
    public SignatureVisitor visitInterface() {
        return visitSuperclass();
    }

    @Override
    public SignatureVisitor visitParameterType() {
        return new TypeReader(parameters::add);
    }

    @Override
    public SignatureVisitor visitReturnType() {
        return new TypeReader(type -> result = type);
    }

    @Override
    public SignatureVisitor visitExceptionType() {
        return new TypeReader(type -> {});
    }

    private static final class TypeReader extends SignatureVisitor {
        private final Consumer<JavaType> taker;
        private final List<JavaType> arguments = new ArrayList<>();
        private String name;

        TypeReader(Consumer<JavaType> taker) {
            super(Opcodes.ASM9);
            this.taker = taker;
        }

        @Override
        public void visitBaseType(char descriptor) {
            taker.accept(JavaType.of(Type.getType(String.valueOf(descriptor))));
        }

        @Override
        public void visitTypeVariable(String variable) {
            taker.accept(new JavaType.Variable(variable));
        }

        @Override
        public SignatureVisitor visitArrayType() {
            return new TypeReader(element -> taker.accept(new JavaType.ArrayOf(element)));
        }

        @Override
        public void visitClassType(String outer) {
            name = outer;
        }

        @Override
        public void visitInnerClassType(String inner) {
            name += "$" + inner;
            arguments.clear();
        }

        @Override
        public void visitTypeArgument() {
            arguments.add(new JavaType.Wildcard(false, JavaType.OBJECT));
        }

        @Override
        public SignatureVisitor visitTypeArgument(char kind) {
            return new TypeReader(type
                    -> arguments.add(kind == INSTANCEOF
                                    ? type
                                    : new JavaType.Wildcard(kind == SUPER, type)));
        }

        @Override
        public void visitEnd() {
            taker.accept(new JavaType.Named(Type.getObjectType(name), arguments));
        }
    }
}
