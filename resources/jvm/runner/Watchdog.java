package assay.runner;

import java.time.Duration;

/** Acts when the thread that made it outlasts its time. No thread can be stopped safely. */
final class Watchdog {
    interface Action {
        /** Is given a report with the thread's stack. The JVM ends afterwards. */
        void onHang(String report) throws Exception;
    }

    private static final long MILLISECONDS_BETWEEN_LOOKS = 20;

    private final Thread watched = Thread.currentThread();
    private Duration allowed; // null: as long as it likes
    private long since;

    Watchdog(Action action) {
        Thread watcher = new Thread(() -> watch(action), "watchdog");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** From now. It does not return if the earlier time has already run out. */
    synchronized void allow(Duration time) {
        allowed = time;
        since = System.nanoTime();
    }

    private synchronized void watch(Action action) {
        try {
            while (allowed == null || System.nanoTime() - since < allowed.toNanos())
                wait(MILLISECONDS_BETWEEN_LOOKS);
            action.onHang(Reports.ofHang(watched, allowed));
        } catch (Exception failure) {
            failure.printStackTrace(Reports.ERRORS);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
