package assay.trial;

import java.util.BitSet;

/** What the planted copy of a library calls at each of its sites. One defect at most is on. */
public final class Sites {
    private static final int NONE = -1;

    private static byte[] marks;
    private static int planted = NONE;
    private static int strength;

    private Sites() {}

    public static void reach(int site) {
        marks[site >>> 3] |= (byte) (1 << (site & 7));
    }

    public static int raise(int number, int site) {
        reach(site);
        return site == planted ? number + strength : number;
    }

    public static int divide(int size, int site) {
        reach(site);
        return site == planted && size > 0 ? Math.max(1, size / strength) : size;
    }

    public static void dereference(int site) {
        reach(site);
        if (site == planted)
            throw new NullPointerException("planted");
    }

    static void prepare(int markBytes) {
        marks = new byte[markBytes];
    }

    /** Those that were reached since it was last asked. */
    static BitSet takeMarks() {
        BitSet reached = BitSet.valueOf(marks);
        prepare(marks.length);
        return reached;
    }

    static void switchOn(int site, int newStrength) {
        strength = newStrength;
        planted = site;
    }

    static void switchOff() {
        planted = NONE;
    }
}
