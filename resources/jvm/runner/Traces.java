package assay.runner;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What a library can leave in a JVM that a new class loader does not undo. */
final class Traces {
    private Traces() {}

    /** Threads, native libraries, system properties and the files of the current folder. */
    static Set<Object> now() throws IOException {
        Set<Object> traces = new HashSet<>(Thread.getAllStackTraces().keySet());
        System.getProperties().forEach((name, value) -> traces.add(name + "=" + value));
        traces.removeIf(trace -> trace.toString().startsWith("user.timezone=")); // set on first use
        Path maps = Path.of("/proc/self/maps");
        for (String line : Files.readAllLines(maps, StandardCharsets.ISO_8859_1)) {
            if (line.contains(" r-xp ") && line.contains("/")
                    && !line.contains(System.getProperty("java.home")))
                traces.add(line.substring(line.indexOf('/')));
        }
        try (Stream<Path> files = Files.list(Path.of("."))) {
            files.forEach(traces::add);
        }
        return traces;
    }
}
