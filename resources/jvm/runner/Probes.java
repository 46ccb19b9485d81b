package assay.runner;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * JaCoCo's probes, which the classes that assay.coverage.Instrument wrote set as they run. Each is
 * appended to a file once, so a JVM that dies loses only those of its last input.
 */
public final class Probes {
    /** Its records are a class's id, the number of its probes, and the index of one. */
    public static final String FILE = "jacoco.probes";

    private static final int RECORD_BYTES = Long.BYTES + 2 * Integer.BYTES;

    private static final Map<Long, boolean[]> live = new ConcurrentHashMap<>();
    private static Map<Long, boolean[]> saved;

    private Probes() {}

    public static boolean[] ofClass(long id, int count) {
        // No lambda: its first use would need more stack than a deep recursion has left.
        live.putIfAbsent(id, new boolean[count]);
        return live.get(id);
    }

    /** Adds the probes of a file, if it is there, to those in `sum`. */
    public static void read(Path file, Map<Long, boolean[]> sum) throws IOException {
        if (!Files.isRegularFile(file))
            return;
        ByteBuffer records = ByteBuffer.wrap(Files.readAllBytes(file));
        while (records.remaining() >= RECORD_BYTES) {
            long id = records.getLong();
            int count = records.getInt();
            sum.computeIfAbsent(id, unseen -> new boolean[count])[records.getInt()] = true;
        }
    }

    static synchronized void save() {
        if (live.isEmpty())
            return;
        try (DataOutputStream file = new DataOutputStream(
                     new BufferedOutputStream(new FileOutputStream(FILE, true)))) {
            if (saved == null) {
                saved = new ConcurrentHashMap<>();
                read(Path.of(FILE), saved);
            }
            for (Map.Entry<Long, boolean[]> each : live.entrySet())
                appendNew(each.getKey(), each.getValue(), file);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void appendNew(long id, boolean[] probes, DataOutputStream file)
            throws IOException {
        boolean[] known = saved.computeIfAbsent(id, unseen -> new boolean[probes.length]);
        if (Arrays.equals(probes, known))
            return;
        for (int index = 0; index < probes.length; ++index) {
            if (probes[index] && !known[index]) {
                known[index] = true;
                file.writeLong(id);
                file.writeInt(probes.length);
                file.writeInt(index);
            }
        }
    }
}
