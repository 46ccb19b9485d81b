import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Writes the trace of a harness to standard output, in the form that engine/explain/trace.h reads.
 * It calls nothing of the library's, so an object is shown by its class alone.
 */
final class Trace {
    private static final int SHOWN = 48;
    private static final PrintStream OUTPUT =
            new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);

    private static long serial;

    static {
        System.setOut(System.err); // what the library prints is no part of the trace
    }

    private Trace() {}

    /** There are three fields for each argument: its name, its label and its value. */
    static void call(int call, int[] turns, Object... fields) {
        StringBuilder line = start('C', call, turns);
        for (int at = 0; at < fields.length; at += 3) {
            line.append('\t').append(fields[at]).append('\t').append(fields[at + 1]);
            line.append('\t').append(shown(fields[at + 2]));
        }
        end(line);
    }

    static <T> T result(T value) {
        end("R " + serial + " 0\t\t\t" + shown(value));
        return value;
    }

    static void returned() {
        end("R " + serial + " 0");
    }

    static void skipped(int call, int[] turns) {
        end(start('S', call, turns));
    }

    static void abandoned() {
        end("A " + serial + " 0");
    }

    static AutoCloseable closer(int call, int[] turns, String label, AutoCloseable object) {
        return () -> {
            if (object == null) {
                skipped(call, turns);
                return;
            }
            call(call, turns, "self", label, object);
            object.close();
            returned();
        };
    }

    private static StringBuilder start(char event, int call, int[] turns) {
        StringBuilder line = new StringBuilder().append(event).append(' ').append(++serial);
        line.append(' ').append(call);
        for (int turn : turns) {
            line.append(' ').append(turn + 1);
        }
        return line;
    }

    private static void end(CharSequence line) {
        OUTPUT.print(line + "\t;\n");
    }

    private static String shown(Object value) {
        if (value == null) {
            return "null";
        }
        if (value instanceof byte[] bytes) {
            int length = Math.min(bytes.length, SHOWN + 1);
            return quoted(new String(bytes, 0, length, StandardCharsets.ISO_8859_1), "\\x%02x");
        }
        if (value instanceof Enum<?> constant) {
            return constant.getDeclaringClass().getSimpleName() + "." + constant.name();
        }
        if (value instanceof Class<?> type) {
            return type.getSimpleName() + ".class";
        }
        boolean isJdks = value.getClass().getClassLoader() == null;
        if (isJdks && (value instanceof Number || value instanceof Boolean)) {
            return value.toString();
        }
        if (isJdks
                && (value instanceof CharSequence || value instanceof Character
                        || value instanceof File || value instanceof Path)) {
            return quoted(value.toString(), "\\u%04x");
        }
        String name = value.getClass().getTypeName();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String quoted(String text, String escape) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char each : text.substring(0, Math.min(text.length(), SHOWN)).toCharArray()) {
            int meaning = "\"\\\n\r\t".indexOf(each);
            if (meaning >= 0) {
                quoted.append('\\').append("\"\\nrt".charAt(meaning));
            } else if (each >= ' ' && each <= '~') {
                quoted.append(each);
            } else {
                quoted.append(String.format(escape, (int) each));
            }
        }
        return quoted.append(text.length() > SHOWN ? "\"..." : "\"").toString();
    }
}
