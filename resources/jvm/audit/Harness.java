package assay.audit;

import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A class with entry points for Jazzer, and the line between its own code and what it tests. */
final class Harness {
    static final String JAZZER = "com/code_intelligence/jazzer/";

    private static final Set<String> REPORTERS =
            Set.of("fail", "exit", "halt", "reportFindingFromHook", "addSuppressed");
    private static final Set<String> CONVERTERS = Set.of("java/lang/String",
            "java/lang/StringBuilder", "java/lang/Integer", "java/lang/Math", "java/util/Arrays",
            "java/nio/ByteBuffer", "java/io/ByteArrayInputStream", "java/io/StringReader",
            "java/io/InputStreamReader", "java/io/BufferedReader", "java/io/BufferedInputStream",
            "java/io/PrintStream");

    final JavaClass main;
    final Hierarchy hierarchy;

    private final Predicate<String> isBesideLibrary;
    private final Map<String, Boolean> ownership = new HashMap<>();
    private final Set<String> ids = new HashSet<>();

    /** `isBesideLibrary` says of a class that a library was named, and that it lacks the class. */
    Harness(JavaClass main, Hierarchy hierarchy, Predicate<String> isBesideLibrary) {
        this.main = main;
        this.hierarchy = hierarchy;
        this.isBesideLibrary = isBesideLibrary;
    }

    static boolean isEntry(Method method) {
        return method.hasCode()
                && ((method.node.name.equals("fuzzerTestOneInput") && method.isStatic())
                        || isMarked(method, "FuzzTest"));
    }

    List<Method> entries() {
        List<Method> entries = new ArrayList<>();
        main.methods().forEach(entries::add);
        entries.removeIf(method -> !isEntry(method));
        return entries;
    }

    /** What Jazzer or JUnit runs before the entry point, in order. */
    List<Method> setUpOf(Method entry) {
        List<Method> found = new ArrayList<>();
        for (String name : hierarchy.supertypes(main.name)) {
            for (Method method : isOwn(name) ? hierarchy.find(name).methods() : List.<Method>of()) {
                if (method.node.name.equals("fuzzerInitialize") || isMarked(method, "BeforeAll")
                        || isMarked(method, "BeforeEach"))
                    found.add(0, method);
            }
        }
        Method constructor = main.method("<init>()V");
        if (!entry.isStatic() && constructor != null)
            found.add(0, constructor);
        return found;
    }

    boolean isOwn(String name) {
        return ownership.computeIfAbsent(name, this::findOwnership);
    }

    boolean isJdk(String name) {
        JavaClass found = hierarchy.find(name);
        return found != null && found.home == JavaClass.Home.JDK;
    }

    boolean onlyConverts(String name) {
        return CONVERTERS.contains(name);
    }

    /** Whether a call in a catch clause may make a finding of what was caught. */
    boolean mayReport(MethodInsnNode call) {
        Method helper = isOwn(call.owner) ? hierarchy.resolve(call) : null;
        if (helper == null)
            return REPORTERS.contains(call.name) || call.name.startsWith("assert");
        for (AbstractInsnNode instruction : helper.node.instructions) {
            if (instruction.getOpcode() == Opcodes.ATHROW
                    || (instruction instanceof MethodInsnNode inner
                            && REPORTERS.contains(inner.name)))
                return true;
        }
        return false;
    }

    /** `wanted`, or `wanted_2` and so on, unlike any other in the plans of this class. */
    String newId(String wanted) {
        String stem = wanted.replaceAll("\\W", "_");
        String id = stem;
        for (int number = 2; !ids.add(id); ++number) id = stem + "_" + number;
        return id;
    }

    private static boolean isMarked(Method method, String annotation) {
        return method.node.visibleAnnotations != null
                && method.node.visibleAnnotations.stream().anyMatch(
                        each -> each.desc.endsWith("/" + annotation + ";"));
    }

    // With no library named, a class beside the harness is taken for one, unless it knows Jazzer.
    private boolean findOwnership(String name) {
        JavaClass found = name.startsWith(JAZZER) ? null : hierarchy.find(name);
        if (found == null || found.home == JavaClass.Home.JDK)
            return false;
        if (outermost(name).equals(outermost(main.name)) || isBesideLibrary.test(name))
            return true;
        for (Method method : found.methods()) {
            if (method.node.desc.contains(Provider.CLASS) || method.node.name.startsWith("fuzzer"))
                return true;
        }
        return false;
    }

    private static String outermost(String name) {
        return name.split("\\$", 2)[0];
    }
}
