package assay.interpreter;

/** What the library's instrumented code calls. Each branch has two edges, numbered in a row. */
public final class Probes {
    /** Ends a run that has taken too long. */
    static final class Stopped extends Error {
        private static final long serialVersionUID = 1;

        Stopped() {
            super(null, null, false, false);
        }
    }

    static final int REMEMBERED = 256;

    /** The two sides of recent comparisons, in pairs, for the mutator. */
    static final int[] numbers = new int[2 * REMEMBERED];
    static final String[] texts = new String[2 * REMEMBERED];

    static volatile boolean stopping;
    static int[] counts = {};
    static int[] touched = {};
    static int touchedCount;
    static int classesInitialised;

    private Probes() {}

    static void allocate(int edges) {
        counts = new int[edges];
        touched = new int[edges];
    }

    static void reset() {
        for (int at = 0; at < touchedCount; at++) {
            counts[touched[at]] = 0;
        }
        touchedCount = 0;
    }

    public static void hit(int edge) {
        int filled = touchedCount; // the library's own threads may be here too
        if (counts[edge]++ == 0 && filled < touched.length) {
            touched[filled] = edge;
            touchedCount = filled + 1;
        }
        if (stopping) {
            throw new Stopped();
        }
    }

    public static void initialising() {
        classesInitialised++;
    }

    public static void equal(int left, int right, int edge) {
        int at = edge % REMEMBERED * 2;
        numbers[at] = left;
        numbers[at + 1] = right;
        hit(left == right ? edge + 1 : edge);
    }

    public static void less(int left, int right, int edge) {
        hit(left < right ? edge + 1 : edge);
    }

    public static void greater(int left, int right, int edge) {
        hit(left > right ? edge + 1 : edge);
    }

    public static void same(Object left, Object right, int edge) {
        hit(left == right ? edge + 1 : edge);
    }

    public static void comparing(Object left, Object right, int site) {
        if (left instanceof String one && right instanceof String other) {
            int at = site % REMEMBERED * 2;
            texts[at] = one;
            texts[at + 1] = other;
        }
    }
}
