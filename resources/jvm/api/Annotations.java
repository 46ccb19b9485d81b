package assay.api;

import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.TypeReference;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeAnnotationNode;

/** Annotations by their simple names, since many packages define the same ones. */
final class Annotations {
    private final Set<String> names = new HashSet<>();

    private Annotations() {}

    /** Those of the method and of its result. */
    static Annotations on(Method method) {
        MethodNode node = method.node;
        return new Annotations()
                .add(node.visibleAnnotations)
                .add(node.invisibleAnnotations)
                .addTyped(node, TypeReference.newTypeReference(TypeReference.METHOD_RETURN));
    }

    static Annotations onParameter(Method method, int index) {
        MethodNode node = method.node;
        return new Annotations()
                .add(entryOf(node.visibleParameterAnnotations, index))
                .add(entryOf(node.invisibleParameterAnnotations, index))
                .addTyped(node, TypeReference.newFormalParameterReference(index));
    }

    /** Those of the class, of the one around it and of its package. */
    static Annotations around(JavaClass inner, Hierarchy hierarchy) {
        InnerClassNode nesting = inner.nesting();
        String outer =
                nesting == null || nesting.outerName == null ? inner.name : nesting.outerName;
        Annotations found = new Annotations();
        for (String name : List.of(inner.name, outer, inner.folder() + "package-info")) {
            JavaClass each = hierarchy.find(name);
            if (each != null)
                found.add(each.node.visibleAnnotations).add(each.node.invisibleAnnotations);
        }
        return found;
    }

    boolean allowNull() {
        return hasAny("Nullable", "CheckForNull", "NullableDecl");
    }

    boolean forbidNull() {
        return hasAny("NonNull", "Nonnull", "NotNull");
    }

    boolean forbidNullByDefault() {
        return hasAny("NullMarked", "ParametersAreNonnullByDefault", "NonNullByDefault")
                && !hasAny("NullUnmarked");
    }

    boolean markInternal() {
        return hasAny("Internal", "InternalApi", "VisibleForTesting");
    }

    boolean markDeprecated() {
        return hasAny("Deprecated");
    }

    private boolean hasAny(String... wanted) {
        return List.of(wanted).stream().anyMatch(names::contains);
    }

    private static List<AnnotationNode> entryOf(List<AnnotationNode>[] lists, int index) {
        return lists == null || index >= lists.length ? null : lists[index];
    }

    private Annotations add(List<? extends AnnotationNode> nodes) {
        for (AnnotationNode node : nodes == null ? List.<AnnotationNode>of() : nodes) {
            int start = Math.max(node.desc.lastIndexOf('/'), node.desc.lastIndexOf('$')) + 1;
            names.add(node.desc.substring(Math.max(start, 1)).replace(";", ""));
        }
        return this;
    }

    private Annotations addTyped(MethodNode method, TypeReference place) {
        for (List<TypeAnnotationNode> nodes :
                Arrays.asList(method.visibleTypeAnnotations, method.invisibleTypeAnnotations)) {
            if (nodes != null)
                add(nodes.stream()
                                .filter(node
                                        -> node.typeRef == place.getValue()
                                                && node.typePath == null)
                                .toList());
        }
        return this;
    }
}
