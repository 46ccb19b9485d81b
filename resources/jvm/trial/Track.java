package assay.trial;

import assay.runner.Reports;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * {@code Track HARNESS MARK_BYTES MILLISECONDS STIR sites|growth} runs the inputs whose numbers
 * are in the file {@code order}, until an exception escapes. For each that returns, the file {@code
 * footprints} gets a line: nanoseconds, bytes and descriptors gained, and the sites reached.
 */
public final class Track {
    /** The JDK sets up this much for itself as code grows hot, so less is not yet counted. */
    private static final long LEAST_HEAP_GAIN = 16 * 1024;
    private static final Duration CLEANING = Duration.ofMillis(50);

    private long heap;
    private long descriptors;

    private Track() {}

    public static void main(String[] arguments) throws Throwable {
        // Identity hashes come from a fixed sequence, which this shifts.
        for (int stir = Integer.parseInt(arguments[3]); stir > 0; stir--)
            System.identityHashCode(new Object());
        Sites.prepare(Integer.parseInt(arguments[1]));
        TimedHarness harness = new TimedHarness(arguments[0]);
        Duration limit = Duration.ofMillis(Long.parseLong(arguments[2]));
        try (PrintStream footprints = new PrintStream("footprints")) {
            new Track().run(harness, limit, arguments[4].equals("sites"), footprints);
        }
        Runtime.getRuntime().halt(0); // the library may have left threads
    }

    private void run(TimedHarness harness, Duration limit, boolean withSites,
            PrintStream footprints) throws Exception {
        List<byte[]> inputs = Inputs.read();
        List<String> order = Files.readAllLines(Path.of("order"));
        boolean weighs = !withSites && order.size() > 2 * inputs.size();
        if (weighs)
            gains();
        for (int done = 1; done <= order.size(); done++) {
            byte[] input = inputs.get(Integer.parseInt(order.get(done - 1)));
            Sites.takeMarks();
            Duration start = harness.processorTime();
            Optional<Throwable> escaped = harness.run(input, limit);
            Duration time = harness.processorTime().minus(start);
            if (escaped.isPresent()) {
                Reports.ERRORS.println(Reports.ofException(escaped.get()));
                return;
            }
            // A collection is dear, so there is one only when the passes have doubled.
            boolean isDue =
                    done % inputs.size() == 0 && Integer.bitCount(done / inputs.size()) == 1;
            String gains = weighs && isDue ? gains() : "0 0";
            footprints.println(
                    time.toNanos() + " " + gains + (withSites ? listOf(Sites.takeMarks()) : ""));
        }
    }

    /** Of what the collector cannot take back, since it was last asked. */
    private String gains() throws InterruptedException {
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        long heapGain = runtime.totalMemory() - runtime.freeMemory() - heap;
        if (Math.abs(heapGain) < LEAST_HEAP_GAIN)
            heapGain = 0;
        long descriptorGain = openDescriptors() - descriptors;
        if (descriptorGain > 0) { // another thread closes those that were collected
            Thread.sleep(CLEANING.toMillis());
            descriptorGain = openDescriptors() - descriptors;
        }
        heap += heapGain;
        descriptors += descriptorGain;
        return heapGain + " " + descriptorGain;
    }

    private static long openDescriptors() {
        String[] open = new File("/proc/self/fd").list();
        return open == null ? 0 : open.length;
    }

    private static String listOf(BitSet sites) {
        StringBuilder list = new StringBuilder();
        for (int site = sites.nextSetBit(0); site >= 0; site = sites.nextSetBit(site + 1))
            list.append(' ').append(site);
        return list.toString();
    }
}
