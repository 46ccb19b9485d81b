package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Records;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** Writes each type once, with its supertypes and an enum's constants, and numbers them. */
final class TypeTable {
    private final Hierarchy hierarchy;
    private final Records out;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final Set<String> mentioned = new HashSet<>();

    TypeTable(Hierarchy hierarchy, Records out) {
        this.hierarchy = hierarchy;
        this.out = out;
    }

    int numberOf(JavaType type) {
        return numberOf(type, false);
    }

    int numberOf(JavaType type, boolean isVarargs) {
        String spelling = type.spell(hierarchy);
        if (isVarargs && spelling.endsWith("[]"))
            spelling = spelling.substring(0, spelling.length() - 2) + "...";
        if (!numbers.containsKey(spelling)) {
            write(spelling, type.erasure());
            numbers.put(spelling, numbers.size());
            // Its constants are needed to fill the array.
            if (type instanceof JavaType.ArrayOf array)
                numberOf(array.element());
        }
        return numbers.get(spelling);
    }

    /** Whether a type so far is this class or extends it. */
    boolean mentions(String name) {
        return mentioned.contains(name);
    }

    private void write(String spelling, Type erasure) {
        JavaClass named =
                erasure.getSort() == Type.OBJECT ? hierarchy.find(erasure.getInternalName()) : null;
        List<String> bases = new ArrayList<>();
        for (String base : named == null ? Set.<String>of() : hierarchy.supertypes(named.name)) {
            mentioned.add(base);
            if (!base.equals(named.name) && !base.equals(Hierarchy.OBJECT)
                    && hierarchy.isPublic(base))
                bases.add(hierarchy.sourceName(base));
        }
        boolean isEnum = named != null && named.isEnum();
        out.write("type", spelling, isEnum, bases);
        if (!isEnum)
            return;
        List<String> constants = new ArrayList<>();
        for (FieldNode field : named.node.fields) {
            if ((field.access & Opcodes.ACC_ENUM) != 0)
                constants.add(field.name);
        }
        out.write("enum", spelling, constants);
    }
}
