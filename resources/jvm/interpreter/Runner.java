package assay.interpreter;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;

/** Runs one input at a time under the watchdog, and leaves its edges in Probes. */
final class Runner {
    final Progress progress;

    /** The processor time of the latest run. */
    long nanos;

    private final Watchdog watchdog;
    private boolean isSpoilt;

    Runner(Path progressFile, PrintStream errors) throws IOException {
        progress = new Progress(progressFile);
        watchdog = new Watchdog(errors);
        watchdog.start();
    }

    /** Whether a fault has left this JVM unfit to judge other inputs. */
    boolean isSpoilt() {
        return isSpoilt;
    }

    /**
     * Returns the report of its fault, or null. A clean run that loaded a class is repeated, so
     * that what a library sets up once counts neither as edges nor as time.
     */
    String run(Subject subject, int index, byte[] input, int roll, long limitNanos) {
        int initialised = Probes.classesInitialised;
        String report = runOnce(subject, index, input, roll, limitNanos);
        boolean wasCold = report == null && Probes.classesInitialised != initialised;
        return wasCold ? runOnce(subject, index, input, roll, limitNanos) : report;
    }

    private String runOnce(Subject subject, int index, byte[] input, int roll, long limitNanos) {
        progress.start(index, input);
        Probes.reset();
        Throwable escaped = null;
        watchdog.begin(limitNanos);
        long start = Watchdog.ownNanos();
        try {
            subject.run(input.clone(), roll);
        } catch (Throwable thrown) {
            escaped = thrown;
        }
        nanos = Watchdog.ownNanos() - start;
        String timeout = watchdog.end();
        if (timeout == null && escaped == null) {
            return null;
        }
        String report = timeout != null ? timeout : describe(escaped, limitNanos);
        boolean ranOut = timeout != null || escaped instanceof VirtualMachineError;
        isSpoilt |= (ranOut && report.contains(".<clinit>("))
                || (escaped instanceof OutOfMemoryError && isHeapHalfFull());
        return report;
    }

    // An exception's message is the library's code too.
    private String describe(Throwable escaped, long limitNanos) {
        watchdog.begin(limitNanos);
        try {
            return Faults.escaped(escaped);
        } catch (RuntimeException | Error unprintable) {
            return "== Java Exception: " + escaped.getClass().getName() + "\n";
        } finally {
            watchdog.end();
        }
    }

    private static boolean isHeapHalfFull() {
        Runtime runtime = Runtime.getRuntime();
        runtime.gc();
        return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2;
    }
}
