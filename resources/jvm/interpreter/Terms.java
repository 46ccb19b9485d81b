package assay.interpreter;

import assay.interpreter.Routine.Term;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Turns a routine's terms into code. A primitive is held in its own box. */
final class Terms {
    interface Code {
        Object evaluate(Object[] locals) throws Throwable;
    }

    private static final Set<String> WHOLE = Set.of("byte", "char", "short", "int", "long");

    private final Linker linker;

    Terms(Linker linker) {
        this.linker = linker;
    }

    Code compile(Term term) throws ReflectiveOperationException {
        Code[] operands = new Code[term.operands().size()];
        for (int at = 0; at < operands.length; at++) {
            operands[at] = compile(term.operands().get(at));
        }
        int local = term.local();
        return switch (term.operation()) {
            case LITERAL -> constant(literal(term));
            case NULL -> constant(null);
            case CLASS -> constant(linker.type(term.owner()));
            case LOCAL -> locals -> locals[local];
            case FIELD, STATIC, METHOD, CONSTRUCT, HELPER -> call(linker.member(term), operands);
            case CAST -> applying(conversionTo(linker.type(term.type())), operands[0]);
            case NARROW -> narrowed(linker.type(term.type()), operands[0]);
            case NEW_ARRAY -> newArray(linker.type(term.type()).componentType(), operands[0]);
            case ARRAY_OF, SPREAD -> arrayOf(linker.type(term.type()).componentType(), operands);
            case ELEMENT -> element(operands[0], operands[1]);
            case LENGTH -> applying(Array::getLength, operands[0]);
            case BINARY -> binary(term, operands[0], operands[1]);
            case NOT -> applying(truth -> !(Boolean) truth, operands[0]);
        };
    }

    static Number number(Object value) {
        if (value instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return value instanceof Character letter ? Integer.valueOf(letter) : (Number) value;
    }

    private static Object literal(Term term) {
        return switch (term.type()) {
            case "boolean" -> Boolean.valueOf(term.text());
            case "int" -> Integer.valueOf(term.text());
            case "long" -> Long.valueOf(term.text());
            case "double" -> Double.valueOf(term.text());
            default -> term.text().intern();
        };
    }

    private static Code constant(Object value) {
        return locals -> value;
    }

    private static Code applying(UnaryOperator<Object> function, Code operand) {
        return locals -> function.apply(operand.evaluate(locals));
    }

    private static Code call(MethodHandle member, Code[] operands) {
        return locals -> {
            Object[] arguments = new Object[operands.length];
            for (int at = 0; at < arguments.length; at++) {
                arguments[at] = operands[at].evaluate(locals);
            }
            return member.invokeExact(arguments);
        };
    }

    private static UnaryOperator<Object> conversionTo(Class<?> type) {
        return switch (type.isPrimitive() ? type.getName() : "") {
            case "boolean" -> value -> number(value).intValue() != 0;
            case "byte" -> value -> number(value).byteValue();
            case "char" -> value -> (char) number(value).intValue();
            case "short" -> value -> number(value).shortValue();
            case "int" -> value -> number(value).intValue();
            case "long" -> value -> number(value).longValue();
            case "float" -> value -> number(value).floatValue();
            case "double" -> value -> number(value).doubleValue();
            default -> type::cast;
        };
    }

    private static Code narrowed(Class<?> type, Code operand) {
        return applying(value -> Helpers.as(type, value), operand);
    }

    private static Code newArray(Class<?> element, Code length) {
        return applying(count -> Array.newInstance(element, (Integer) count), length);
    }

    private static Code arrayOf(Class<?> element, Code[] elements) {
        return locals -> {
            Object array = Array.newInstance(element, elements.length);
            for (int at = 0; at < elements.length; at++) {
                Array.set(array, at, elements[at].evaluate(locals));
            }
            return array;
        };
    }

    private static Code element(Code array, Code index) {
        return locals -> Array.get(array.evaluate(locals), (Integer) index.evaluate(locals));
    }

    private static Code binary(Term term, Code left, Code right) {
        String sign = term.text();
        String type = term.operands().get(0).type();
        if (sign.equals("&&")) {
            return locals -> (Boolean) left.evaluate(locals) && (Boolean) right.evaluate(locals);
        }
        if (sign.equals("+")) {
            return locals -> (Integer) left.evaluate(locals) + (Integer) right.evaluate(locals);
        }
        boolean ifLess = sign.contains("<") || sign.equals("!=");
        boolean ifEqual = sign.endsWith("=") && !sign.equals("!=");
        boolean ifGreater = sign.contains(">") || sign.equals("!=");
        if (WHOLE.contains(type)) {
            return locals -> {
                long one = number(left.evaluate(locals)).longValue();
                long other = number(right.evaluate(locals)).longValue();
                return one < other ? ifLess : one > other ? ifGreater : ifEqual;
            };
        }
        if (type.equals("double") || type.equals("float")) {
            return locals -> {
                double one = number(left.evaluate(locals)).doubleValue();
                double other = number(right.evaluate(locals)).doubleValue();
                return one == other   ? ifEqual
                        : one < other ? ifLess
                        : one > other ? ifGreater
                                      : ifLess && ifGreater;
            };
        }
        return locals -> (left.evaluate(locals) == right.evaluate(locals)) == ifEqual;
    }
}
