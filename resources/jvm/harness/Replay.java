// Runs the harness on each file that is named, or on standard input, with no fuzzer. It exits 1 if
// an exception escapes, and 2 if it cannot run the harness or read an input.
//
// Written by Assay. This file is yours, to edit and license as you wish.

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

public final class Replay {
    private Replay() {}

    public static void main(String[] files) {
        try {
            MethodHandle harness = MethodHandles.publicLookup().findStatic(
                    Class.forName(System.getProperty("harness", "Harness")), "fuzzerTestOneInput",
                    MethodType.methodType(void.class, byte[].class));
            if (files.length == 0) {
                run(harness, "standard input", System.in.readAllBytes());
            }
            for (String file : files) {
                run(harness, file, Files.readAllBytes(Path.of(file)));
            }
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            System.err.println("Cannot replay: " + e);
            System.exit(2);
        }
        System.exit(0); // the library may have left a thread running
    }

    private static void run(MethodHandle harness, String name, byte[] input) {
        System.err.println("Running: " + name);
        try {
            harness.invokeExact(input);
        } catch (Throwable escaped) {
            dropOwnFrames(escaped);
            System.err.print("== Java Exception: ");
            escaped.printStackTrace();
            System.exit(1);
        }
        System.err.println("Clean: " + name);
    }

    private static void dropOwnFrames(Throwable thrown) {
        Set<Throwable> seen = new HashSet<>();
        for (; thrown != null && seen.add(thrown); thrown = thrown.getCause()) {
            thrown.setStackTrace(Arrays.stream(thrown.getStackTrace())
                            .filter(frame -> !frame.getClassName().equals("Replay"))
                            .toArray(StackTraceElement[] ::new));
        }
    }
}
