package assay.api;

import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.Set;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the JDK's own methods do, whose code is not read. Positions count `this`. */
final class JdkKnowledge {
    private static final Set<String> OPENED_BY_NAME =
            Set.of("java/io/File", "java/io/FileInputStream", "java/io/FileOutputStream",
                    "java/io/FileReader", "java/io/FileWriter", "java/io/RandomAccessFile",
                    "java/util/zip/ZipFile", "java/util/jar/JarFile");
    private static final Set<String> REJECT_NULL = Set.of("java/io/ByteArrayInputStream.<init>",
            "java/io/CharArrayReader.<init>", "java/io/StringReader.<init>",
            "java/io/InputStreamReader.<init>", "java/io/BufferedReader.<init>",
            "java/io/FileInputStream.<init>", "java/io/FileReader.<init>",
            "java/lang/String.<init>", "java/nio/ByteBuffer.wrap", "java/nio/CharBuffer.wrap",
            "java/lang/System.arraycopy", "java/util/Arrays.copyOf", "java/util/Arrays.copyOfRange",
            "java/nio/file/Files.newInputStream", "java/nio/file/Files.readAllBytes",
            "java/util/regex/Pattern.compile");
    private static final Set<String> END_THE_JVM =
            Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");
    private static final Set<String> CHANGE_THE_JVM =
            Set.of("java/lang/System.setIn", "java/lang/System.setOut", "java/lang/System.setErr",
                    "java/lang/System.setSecurityManager");

    private JdkKnowledge() {}

    static boolean isNullCheck(MethodInsnNode call) {
        return call.owner.equals("java/util/Objects") && call.name.equals("requireNonNull");
    }

    static boolean rejectsNull(MethodInsnNode call, int position) {
        int first = call.name.equals("<init>") ? 1 : 0;
        return position == first && (isNullCheck(call) || REJECT_NULL.contains(nameOf(call)));
    }

    /** Whether that operand is the whole of a file's path, and not a part of one. */
    static boolean isWholePath(MethodInsnNode call, Origin[] operands, int position) {
        if (call.name.equals("<init>") && OPENED_BY_NAME.contains(call.owner))
            return position == 1 && (operands.length == 2 || !call.owner.equals("java/io/File"));
        String name = nameOf(call);
        return (name.equals("java/nio/file/Paths.get") || name.equals("java/nio/file/Path.of"))
                && position == 0 && operands.length == 2
                && operands[1].kind() == Origin.Kind.EMPTY_ARRAY;
    }

    /** Whether an array and the two numbers after it are an offset and a length, not two ends. */
    static boolean takesOffsetAndLength(Method method) {
        return method.owner.home == JavaClass.Home.JDK
                && !method.owner.name.equals("java/util/Arrays");
    }

    static boolean fills(Method method, int position) {
        if (method.owner.home != JavaClass.Home.JDK)
            return false;
        String name = method.node.name;
        return name.equals("arraycopy") ? position == 2
                                        : position == 1
                        && (name.startsWith("read") || name.equals("inflate")
                                || (name.equals("get")
                                        && method.owner.name.startsWith("java/nio/")));
    }

    static boolean endsTheJvm(MethodInsnNode call) {
        return END_THE_JVM.contains(nameOf(call));
    }

    static boolean changesTheJvm(MethodInsnNode call) {
        return CHANGE_THE_JVM.contains(nameOf(call));
    }

    private static String nameOf(MethodInsnNode call) {
        return call.owner + "." + call.name;
    }
}
