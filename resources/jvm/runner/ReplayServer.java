package assay.runner;

import com.sun.management.ThreadMXBean;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;

/**
 * Runs inputs one at a time, with Jazzer's detectors if Jazzer starts it, and without them from
 * main. backends/jvm/replay/replay_server.cpp is the other end.
 *
 * <p>A request is a letter, the milliseconds allowed, a length and so many bytes: L loads the class
 * and class path on its lines, R runs an input, E does so and tells its edges. I has no answer, and
 * ends the JVM unless another request comes in time. An answer is a line of "assay-answer", a
 * letter, nanoseconds, bytes allocated, and the lengths of a report and of a list of edges, which
 * follow it.
 */
public final class ReplayServer {
    private static final char CLEAN = 'c';
    private static final char FAULT = 'f';
    private static final char HUNG = 'h';

    private final DataInputStream requests =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Watchdog watchdog = new Watchdog(this::onHang);
    private Set<Object> tracesAtFirst;
    private Entry entry;
    private boolean isBusy;
    private long nanoseconds; // these two are readings while it is busy, and differences after
    private long allocated;

    private ReplayServer() {}

    public static void main(String[] arguments) throws Throwable {
        fuzzerInitialize();
    }

    /** Never returns, so libFuzzer does not start. */
    public static void fuzzerInitialize() throws Throwable {
        Reports.silenceLibrary();
        System.setIn(InputStream.nullInputStream());
        Runtime.getRuntime().addShutdownHook(new Thread(Probes::save)); // for System.exit
        try {
            new ReplayServer().serve();
        } catch (EOFException closed) {
            Runtime.getRuntime().halt(0);
        }
    }

    public static void fuzzerTestOneInput(byte[] data) {
        throw new IllegalStateException("Jazzer only needs this method to be there");
    }

    private void serve() throws Throwable {
        while (true) {
            int letter = requests.readByte();
            Duration time = Duration.ofMillis(requests.readInt());
            byte[] bytes = requests.readNBytes(requests.readInt());
            if (letter == 'L')
                load(new String(bytes, StandardCharsets.UTF_8).split("\n"), time);
            else if (letter == 'I')
                watchdog.allow(time);
            else
                run(bytes, time, letter == 'E');
        }
    }

    private void load(String[] lines, Duration time) throws IOException {
        watchdog.allow(null);
        Set<Object> traces = Traces.now();
        if (tracesAtFirst == null)
            tracesAtFirst = traces;
        if (!tracesAtFirst.containsAll(traces))
            throw new EOFException("a new JVM is needed");

        URL[] classPath = new URL[lines.length - 1];
        for (int index = 1; index < lines.length; ++index)
            classPath[index - 1] = Path.of(lines[index]).toUri().toURL();
        ClassLoader loader = new FreshLoader(classPath);
        Thread.currentThread().setContextClassLoader(loader);
        Detectors.prepare();

        Throwable failure = null;
        begin(time);
        try {
            entry = new Entry(lines[0], loader);
        } catch (Throwable thrown) {
            failure = thrown;
        }
        end();
        answer(failure, "");
    }

    private void run(byte[] input, Duration time, boolean withEdges) throws Throwable {
        if (withEdges)
            EdgeCounters.clear();
        begin(time);
        Throwable fault = entry.run(input);
        end();
        answer(fault, withEdges ? EdgeCounters.takenInWords() : "");
    }

    private void begin(Duration time) {
        isBusy = true;
        watchdog.allow(time);
        allocated = threads.getCurrentThreadAllocatedBytes();
        nanoseconds = System.nanoTime();
    }

    private void end() {
        long now = System.nanoTime();
        long allocatedByNow = threads.getCurrentThreadAllocatedBytes();
        watchdog.allow(null);
        isBusy = false;
        nanoseconds = now - nanoseconds;
        allocated = allocatedByNow - allocated;
    }

    private void onHang(String report) throws IOException {
        if (!isBusy)
            return;
        nanoseconds = System.nanoTime() - nanoseconds;
        allocated = -1;
        answer(HUNG, report, "");
    }

    private void answer(Throwable fault, String edges) throws IOException {
        answer(fault == null ? CLEAN : FAULT, fault == null ? "" : Reports.ofException(fault),
                edges);
    }

    private void answer(char letter, String report, String edges) throws IOException {
        Probes.save();
        byte[] text = report.getBytes(StandardCharsets.UTF_8);
        String line = String.format(Locale.ROOT, "assay-answer %c %19d %19d %9d %9d\n", letter,
                nanoseconds, allocated, text.length, edges.length());
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(line.getBytes(StandardCharsets.US_ASCII));
        whole.write(text);
        whole.write(edges.getBytes(StandardCharsets.US_ASCII));
        whole.writeTo(answers);
    }
}
