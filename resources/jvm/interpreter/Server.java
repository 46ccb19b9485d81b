package assay.interpreter;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Answers the requests of backends/jvm/interpreter, one at a time. A reply starts with what could
 * not be linked, and then has no more; else it ends with whether this JVM should be replaced.
 */
public final class Server {
    private final Request request;
    private final LibraryLoader loader;
    private final Linker linker;
    private final Runner runner;
    private List<byte[]> inputs = List.of();

    private Server(Request request, PrintStream errors) throws IOException {
        this.request = request;
        Request.Reading<Path> path = from -> Path.of(from.readText());
        loader = new LibraryLoader(request.readList(path), request.readList(path));
        linker = new Linker(loader);
        runner = new Runner(Path.of("progress"), errors);
        Thread.currentThread().setContextClassLoader(loader);
    }

    public static void main(String[] arguments) {
        PrintStream errors = System.err;
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        System.setIn(InputStream.nullInputStream());
        System.setOut(Helpers.nullPrintStream());
        System.setErr(Helpers.nullPrintStream());
        try {
            Server server = new Server(new Request(new FileInputStream(FileDescriptor.in)), errors);
            new Reply().putInt(server.loader.edges().size()).sendTo(replies);
            while (true) {
                server.answer().sendTo(replies);
            }
        } catch (EOFException finished) {
            Runtime.getRuntime().halt(0);
        } catch (IOException | RuntimeException | Error failure) {
            failure.printStackTrace(errors);
            Runtime.getRuntime().halt(2);
        }
    }

    // Each request is read to its end before anything is linked.
    private Reply answer() throws IOException {
        if (request.readInt() != 0) {
            inputs = request.readList(Request::readBytes);
        }
        Reply reply = new Reply().putText("");
        String verb = request.readText();
        try {
            switch (verb) {
                case "try" -> tryOut(reply);
                case "fuzz" -> fuzz(reply);
                case "track" -> trackPlan(reply);
                case "track-built" -> trackBuilt(reply);
                default -> throw new IOException("unknown request " + verb);
            }
        } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException
                | IllegalArgumentException unlinked) {
            return new Reply().putText(unlinked.toString());
        }
        return reply.putInt(runner.isSpoilt() ? 1 : 0);
    }

    private Machine machineOf(Routine routine, int tapped) throws ReflectiveOperationException {
        return new Machine(routine, tapped, linker, runner.progress);
    }

    private void tryOut(Reply reply) throws IOException, ReflectiveOperationException {
        Tryout.Order order = Tryout.Order.read(request);
        Tryout tryout = new Tryout(machineOf(Routine.read(request), request.readInt()));
        tryout.run(order, inputs, runner);
        tryout.writeTo(reply);
    }

    private void fuzz(Reply reply) throws IOException, ReflectiveOperationException {
        Campaign.Order order = Campaign.Order.read(request);
        Campaign campaign = new Campaign(machineOf(Routine.read(request), -1), order, runner);
        campaign.run(inputs);
        campaign.writeTo(reply, loader.edges());
    }

    private void trackPlan(Reply reply) throws IOException, ReflectiveOperationException {
        List<Integer> order = request.readList(Request::readInt);
        long nanosEach = request.readLong();
        track(machineOf(Routine.read(request), -1), order, nanosEach, reply);
    }

    private void trackBuilt(Reply reply) throws IOException, ReflectiveOperationException {
        List<Integer> order = request.readList(Request::readInt);
        long nanosEach = request.readLong();
        URL[] classes = {Path.of(request.readText()).toUri().toURL()};
        String name = request.readText();
        try (URLClassLoader child = new URLClassLoader(classes, loader)) {
            MethodHandle entry = MethodHandles.publicLookup().findStatic(child.loadClass(name),
                    "fuzzerTestOneInput", MethodType.methodType(void.class, byte[].class));
            track((input, roll) -> { entry.invokeExact(input); }, order, nanosEach, reply);
        }
    }

    private record Footprint(long nanos, List<Instrumenter.Edge> edges) {}

    private void track(Subject subject, List<Integer> order, long nanosEach, Reply reply) {
        List<Footprint> footprints = new ArrayList<>();
        String report = null;
        for (int at = 0; at < order.size() && report == null; at++) {
            report = runner.run(subject, at, inputs.get(order.get(at)), 0, nanosEach);
            List<Instrumenter.Edge> edges = new ArrayList<>();
            for (int index = 0; index < Probes.touchedCount; index++) {
                edges.add(loader.edges().get(Probes.touched[index]));
            }
            if (report == null) {
                footprints.add(new Footprint(runner.nanos, edges));
            }
        }
        reply.putAll(footprints, footprint -> {
            reply.putLong(footprint.nanos());
            reply.putAll(
                    footprint.edges(), edge -> reply.putInt(edge.method()).putInt(edge.index()));
        });
        reply.putText(report == null ? "" : report);
    }
}
