package assay.api;

import assay.api.Sources.Declaration;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** Names a method's parameters: as its source or its class file does, or else by number. */
final class ParameterNames {
    static final String SELF = "self";

    private ParameterNames() {}

    /** `declaration` is null without sources. */
    static List<String> of(Method method, Declaration declaration, Code code) {
        List<Method> implementations = code.implementations(method);
        Method witness = implementations.isEmpty() ? method : implementations.get(0);
        List<String> names = new ArrayList<>();
        int slot = method.isStatic() ? 0 : 1;
        for (Type type : method.parameters()) {
            int index = names.size();
            String name = declaration == null ? recorded(method.node, index, slot)
                                              : declaration.names().get(index);
            if (name == null)
                name = recorded(witness.node, index, slot);
            boolean isUsable = name != null && SourceVersion.isName(name) && !name.equals(SELF)
                    && !names.contains(name) && !isMadeUp(name);
            names.add(isUsable ? name : "arg" + (index + 1));
            slot += type.getSize();
        }
        return names;
    }

    static boolean isMadeUp(String name) {
        return name.length() > 3 && name.startsWith("arg") && Character.isDigit(name.charAt(3));
    }

    private static String recorded(MethodNode method, int index, int slot) {
        if (method.parameters != null && index < method.parameters.size()
                && method.parameters.get(index).name != null)
            return method.parameters.get(index).name;
        for (LocalVariableNode local : method.localVariables == null ? List.<LocalVariableNode>of()
                                                                     : method.localVariables) {
            if (local.index == slot)
                return local.name;
        }
        return null;
    }
}
