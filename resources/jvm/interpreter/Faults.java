package assay.interpreter;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Reports as Jazzer prints them, with one frame of a harness in place of the interpreter's. */
final class Faults {
    static final String OUT_OF_MEMORY = "== Java Exception: java.lang.OutOfMemoryError\n";

    private static final StackTraceElement HARNESS =
            new StackTraceElement("Harness", "fuzzerTestOneInput", "Harness.java", 1);

    private Faults() {}

    static String escaped(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable each = thrown; each != null && seen.add(each); each = each.getCause()) {
            each.setStackTrace(asUnderHarness(each.getStackTrace()));
        }
        StringWriter text = new StringWriter().append("== Java Exception: ");
        thrown.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    static String timeout(StackTraceElement[] stack, long seconds) {
        StringBuilder text = new StringBuilder("==1== ERROR: libFuzzer: timeout after ");
        text.append(seconds).append(" seconds\nStack traces of all JVM threads:\n");
        text.append("Thread[main,5,main]\n");
        for (StackTraceElement frame : asUnderHarness(stack)) {
            text.append("\tat ").append(frame).append('\n');
        }
        return text.append("\nSUMMARY: libFuzzer: timeout\n").toString();
    }

    private static StackTraceElement[] asUnderHarness(StackTraceElement[] stack) {
        List<StackTraceElement> kept = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            String type = frame.getClassName();
            if (type.startsWith(Probes.class.getName()) || isLoading(type)) {
                kept.clear();
            } else if (type.startsWith(Faults.class.getPackageName())) {
                kept.add(HARNESS);
                break;
            } else if (!type.startsWith("java.lang.invoke.")) {
                kept.add(frame);
            }
        }
        return kept.toArray(new StackTraceElement[0]);
    }

    private static boolean isLoading(String type) {
        return type.equals(LibraryLoader.class.getName())
                || type.equals(Instrumenter.class.getName());
    }
}
