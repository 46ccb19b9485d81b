package assay.api;

import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.List;

/** A method as a caller sees it on a public class, which may have inherited it. */
record Member(JavaClass owner, Method method, List<JavaType> parameters, JavaType result) {
    /** Where the first of `parameters` is among the operands of a call. */
    int firstPosition() {
        return method.isStatic() ? 0 : 1;
    }
}
