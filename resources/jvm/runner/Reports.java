package assay.runner;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Words faults as Jazzer does, so that Assay has one form to read. */
public final class Reports {
    /** Standard error, whatever has become of System.err. */
    public static final PrintStream ERRORS =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private Reports() {}

    /** What a library prints costs time, and could be taken for a report. */
    public static void silenceLibrary() {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    public static String ofException(Throwable thrown) {
        StringWriter trace = new StringWriter();
        try {
            thrown.printStackTrace(new PrintWriter(trace));
        } catch (RuntimeException | StackOverflowError inGetMessage) {
            return "\n== Java Exception: " + thrown.getClass().getName() + "\n"
                    + linesOf(thrown.getStackTrace());
        }
        return "\n== Java Exception: " + trace;
    }

    static String ofHang(Thread thread, Duration time) {
        return "\n==1== ERROR: libFuzzer: timeout after " + time.toSeconds() + " seconds\n"
                + "Stack traces of all JVM threads:\n" + thread + "\n"
                + linesOf(thread.getStackTrace()) + "\nSUMMARY: libFuzzer: timeout\n";
    }

    private static String linesOf(StackTraceElement[] stack) {
        StringBuilder lines = new StringBuilder();
        for (StackTraceElement frame : stack) lines.append("\tat ").append(frame).append('\n');
        return lines.toString();
    }
}
