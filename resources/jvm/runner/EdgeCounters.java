package assay.runner;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;

/** Jazzer's counters, a byte for each edge. It has no public way to read them. */
final class EdgeCounters {
    private static final long ADDRESS;
    private static final Field COUNT;
    private static final Field CLASSES;
    private static final MethodHandle GET_LONG;
    private static final MethodHandle PUT_LONG;

    private static final TreeMap<Integer, Long> classByFirstEdge = new TreeMap<>();
    private static int knownEdges;

    static {
        try {
            Class<?> map = Class.forName("com.code_intelligence.jazzer.runtime.CoverageMap");
            ADDRESS = field(map, "countersAddress").getLong(null);
            COUNT = field(map, "currentNumCounters");
            CLASSES = field(
                    Class.forName("com.code_intelligence.jazzer.instrumentor.CoverageRecorder"),
                    "instrumentedClassInfo");
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Object memory = field(unsafe, "theUnsafe").get(null);
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            GET_LONG = lookup.unreflect(unsafe.getMethod("getLong", long.class)).bindTo(memory);
            PUT_LONG = lookup.unreflect(unsafe.getMethod("putLong", long.class, long.class))
                               .bindTo(memory);
        } catch (ReflectiveOperationException otherJazzer) {
            throw new IllegalStateException(otherJazzer);
        }
    }

    private EdgeCounters() {}

    /** A word is the counters of eight edges, the first in its lowest byte. */
    static int wordCount() throws ReflectiveOperationException {
        return COUNT.getInt(null) / Long.BYTES;
    }

    static long word(int index) throws Throwable {
        return (long) GET_LONG.invokeExact(ADDRESS + (long) index * Long.BYTES);
    }

    static void clear() throws Throwable {
        for (int index = wordCount() - 1; index >= 0; --index)
            PUT_LONG.invokeExact(ADDRESS + (long) index * Long.BYTES, 0L);
    }

    /** The class and the index of each edge whose counter is not zero, with spaces between. */
    static String takenInWords() throws Throwable {
        StringBuilder words = new StringBuilder();
        for (int counter = 0, count = wordCount() * Long.BYTES; counter < count; ++counter) {
            if ((byte) (word(counter / Long.BYTES) >> (counter % Long.BYTES * Byte.SIZE)) != 0)
                words.append(edgeInWords(counter)).append(' ');
        }
        return words.toString();
    }

    /** Jazzer numbers edges as classes are loaded. These words are the same in every process. */
    static String edgeInWords(int counter) throws ReflectiveOperationException {
        if (counter >= knownEdges)
            readClasses();
        Map.Entry<Integer, Long> owner = classByFirstEdge.floorEntry(counter);
        return owner.getValue() + " " + (counter - owner.getKey());
    }

    private static void readClasses() throws ReflectiveOperationException {
        for (Object each : ((Map<?, ?>)CLASSES.get(null)).values().toArray()) {
            Class<?> type = each.getClass();
            int first = field(type, "initialEdgeId").getInt(each);
            int next = field(type, "nextEdgeId").getInt(each);
            if (next > first)
                classByFirstEdge.put(first, field(type, "classId").getLong(each));
            knownEdges = Math.max(knownEdges, next);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
