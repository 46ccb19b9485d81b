package assay.trial;

import assay.runner.Entry;
import assay.runner.Reports;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Runs a harness on the calling thread, and ends the JVM if one input takes too long. */
final class TimedHarness {
    private static final int EXIT_HUNG = 70;

    /** Limits are of processor time, so that a busy machine fails nothing. One may also sleep. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);
    private static final Duration TICK = Duration.ofMillis(50);

    private record Deadline(Duration processor, long clock) {}

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    @SuppressWarnings("deprecation") // its successor is not in Java 17
    private final long watched = Thread.currentThread().getId();
    private final Entry entry;
    private volatile Deadline deadline;

    TimedHarness(String className) throws Throwable {
        Reports.silenceLibrary();
        Thread.currentThread().setUncaughtExceptionHandler(
                (thread, failure) -> failure.printStackTrace(Reports.ERRORS));
        entry = new Entry(className, ClassLoader.getSystemClassLoader());
        Thread watcher = new Thread(this::watch, "watchdog");
        watcher.setDaemon(true);
        watcher.start();
    }

    Duration processorTime() {
        return Duration.ofNanos(threads.getThreadCpuTime(watched));
    }

    /** Whatever escaped. */
    Optional<Throwable> run(byte[] input, Duration limit) {
        deadline = new Deadline(processorTime().plus(limit),
                System.nanoTime() + limit.plus(LONGEST_WAIT).toNanos());
        Optional<Throwable> escaped = Optional.ofNullable(entry.run(input));
        deadline = null;
        return escaped;
    }

    private void watch() {
        for (;;) {
            LockSupport.parkNanos(TICK.toNanos());
            // Read first, so that the time cannot be that of a later input.
            long processor = threads.getThreadCpuTime(watched);
            long clock = System.nanoTime();
            Deadline due = deadline;
            if (due != null && (processor > due.processor().toNanos() || clock - due.clock() > 0))
                Runtime.getRuntime().halt(EXIT_HUNG);
        }
    }
}
