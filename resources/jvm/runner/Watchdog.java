package assay.runner;

import java.time.Duration;
import java.util.Arrays;

/**
 * Times the thread that made it, and acts when that outlasts its time. No thread can be stopped
 * safely. The seconds that Jazzer spends instrumenting classes are not the harness's.
 */
final class Watchdog {
    interface Action {
        /** Is given a report with the thread's stack. The JVM ends afterwards. */
        void onHang(String report) throws Exception;
    }

    private static final long MILLISECONDS_BETWEEN_LOOKS = 50;
    private static final Duration MOST_EXCUSED = Duration.ofSeconds(15);

    private final Thread watched = Thread.currentThread();
    private Duration allowed; // null: as long as it likes
    private long since;
    private volatile long excused;

    Watchdog(Action action) {
        Thread watcher = new Thread(() -> watch(action), "watchdog");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** From now. It does not return if the earlier time has already run out. */
    synchronized void allow(Duration time) {
        allowed = time;
        since = System.nanoTime();
        excused = 0;
    }

    long nanosecondsSpent() {
        return System.nanoTime() - since - excused;
    }

    private synchronized void watch(Action action) {
        try {
            while (allowed == null || nanosecondsSpent() < allowed.toNanos()) {
                long before = System.nanoTime();
                wait(MILLISECONDS_BETWEEN_LOOKS);
                if (allowed != null && excused < MOST_EXCUSED.toNanos() && isInstrumenting())
                    excused += System.nanoTime() - Math.max(before, since);
            }
            action.onHang(Reports.ofHang(watched, allowed));
        } catch (Exception failure) {
            failure.printStackTrace(Reports.ERRORS);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private boolean isInstrumenting() {
        return Arrays.stream(watched.getStackTrace())
                .anyMatch(frame -> frame.getClassName().startsWith("sun.instrument."));
    }
}
