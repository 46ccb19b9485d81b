package assay.interpreter;

import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/**
 * Ends a run that takes too long, at its next probe. One that reaches none, because it is inside
 * the JDK or native code, costs the whole JVM.
 */
final class Watchdog extends Thread {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final long SECOND = 1_000_000_000;
    private static final long PAUSE_MILLIS = 50;
    private static final long GRACE = 2 * SECOND;

    private final Thread watched = Thread.currentThread();
    private final PrintStream errors;

    private long serial;
    private long limit; // 0 between runs
    private String report;

    Watchdog(PrintStream errors) {
        this.errors = errors;
        setDaemon(true);
    }

    /** The processor time of the calling thread. */
    static long ownNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    synchronized void begin(long limitNanos) {
        serial++;
        limit = limitNanos;
        report = null;
    }

    /** The report of the run's timeout, or null. */
    synchronized String end() {
        limit = 0;
        Probes.stopping = false;
        Thread.interrupted();
        return report;
    }

    @Override
    @SuppressWarnings("deprecation") // threadId() is newer than Java 17
    public synchronized void run() {
        long seen = -1;
        long startUsed = 0;
        long startClock = 0;
        while (pause()) {
            long used = THREADS.getThreadCpuTime(watched.getId());
            long clock = System.nanoTime();
            if (limit == 0 || serial != seen) {
                seen = serial;
                startUsed = used;
                startClock = clock;
            } else if (report != null) {
                if (used - startUsed > GRACE || clock - startClock > 4 * GRACE) {
                    errors.print(report);
                    Runtime.getRuntime().halt(1);
                }
            } else if (used - startUsed > limit || clock - startClock > 4 * limit + SECOND) {
                strike();
                startUsed = used;
                startClock = clock;
            }
        }
    }

    private void strike() {
        try {
            report = Faults.timeout(watched.getStackTrace(), Math.max(1, limit / SECOND));
        } catch (OutOfMemoryError full) {
            report = Faults.OUT_OF_MEMORY;
        }
        Probes.stopping = true;
        watched.interrupt();
    }

    private boolean pause() {
        try {
            wait(PAUSE_MILLIS);
            return true;
        } catch (InterruptedException ended) {
            return false;
        }
    }
}
