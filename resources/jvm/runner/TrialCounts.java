package assay.runner;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.Stream;

/** A campaign's trial. It keeps the file "counts" that runtime/trial/counts.h describes. */
final class TrialCounts implements Observer {
    private static final int VERSION = 0;
    private static final int EXECUTIONS = 1;
    private static final int OBSERVED = 12;
    private static final int SINGLETONS = 13;
    private static final int EDGES = 14;
    private static final int ALL_EDGES = 15;
    private static final int TARGET_BYTES = 16;
    private static final int IN_HARNESS = 18;
    private static final int MEMBERS = 20;

    private static final long NANOSECONDS_BETWEEN_LOOKS = 1_000_000_000;

    private final LongBuffer counts;
    private final BitSet singletons = new BitSet();
    private long startingInputsLeft;
    private long nextLook = System.nanoTime();

    TrialCounts(Path corpus) throws IOException {
        try (FileChannel file = FileChannel.open(Path.of("counts"), CREATE, READ, WRITE);
                Stream<Path> inputs = Files.list(corpus)) {
            counts = file.map(FileChannel.MapMode.READ_WRITE, 0, MEMBERS * Long.BYTES)
                             .order(ByteOrder.nativeOrder())
                             .asLongBuffer();
            startingInputsLeft = inputs.count() + 1; // libFuzzer tries the empty one first
        }
        // Edges have other numbers in each process, so each one counts them afresh.
        counts.put(VERSION, 1).put(OBSERVED, 0).put(SINGLETONS, 0).put(EDGES, 0);
    }

    @Override
    public void beforeInput() {
        add(EXECUTIONS, 1);
        counts.put(IN_HARNESS, 1);
    }

    @Override
    public void first(int counter) {
        add(EDGES, 1);
        if (startingInputsLeft == 0) {
            singletons.set(counter);
            add(SINGLETONS, 1);
        }
    }

    @Override
    public void second(int counter) {
        if (singletons.get(counter))
            add(SINGLETONS, -1);
    }

    @Override
    public void afterInput() throws IOException, ReflectiveOperationException {
        counts.put(IN_HARNESS, 0);
        if (startingInputsLeft > 0)
            --startingInputsLeft;
        else
            add(OBSERVED, 1);
        if (System.nanoTime() - nextLook >= 0) {
            nextLook = System.nanoTime() + NANOSECONDS_BETWEEN_LOOKS;
            counts.put(ALL_EDGES, (long) EdgeCounters.wordCount() * Long.BYTES);
            counts.put(TARGET_BYTES, residentBytes());
        }
    }

    private void add(int member, long amount) {
        counts.put(member, counts.get(member) + amount);
    }

    private static long residentBytes() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmRSS:"))
                return Long.parseLong(line.replaceAll("\\D", "")) * 1024;
        }
        return 0;
    }
}
