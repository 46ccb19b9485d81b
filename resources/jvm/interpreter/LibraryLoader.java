package assay.interpreter;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;

/**
 * Loads the library with probes, and its dependencies as they are. Edges are numbered at the start,
 * in the order of the classes' names, so that every JVM of a stage numbers them alike.
 */
final class LibraryLoader extends URLClassLoader {
    private record Counted(byte[] classFile, int firstEdge) {}

    private static final String SUFFIX = ".class";

    private final Map<String, Counted> classes = new HashMap<>();
    private final List<Instrumenter.Edge> edges = new ArrayList<>();

    LibraryLoader(List<Path> underTest, List<Path> dependencies) throws IOException {
        super(new URL[0], ClassLoader.getPlatformClassLoader());
        setDefaultAssertionStatus(true); // as Jazzer does
        Map<String, byte[]> files = new TreeMap<>();
        for (Path entry : underTest) {
            addURL(entry.toUri().toURL());
            if (Files.isDirectory(entry)) {
                readFolder(entry, files);
            } else {
                readJar(entry, files);
            }
        }
        for (Path entry : dependencies) {
            addURL(entry.toUri().toURL());
        }
        files.forEach(this::count);
        Probes.allocate(edges.size());
    }

    List<Instrumenter.Edge> edges() {
        return edges;
    }

    private static void readFolder(Path folder, Map<String, byte[]> files) throws IOException {
        try (Stream<Path> paths = Files.walk(folder.toRealPath())) {
            for (Path file : paths.filter(path -> path.toString().endsWith(SUFFIX)).toList()) {
                files.putIfAbsent(
                        folder.toRealPath().relativize(file).toString(), Files.readAllBytes(file));
            }
        }
    }

    private static void readJar(Path file, Map<String, byte[]> files) throws IOException {
        try (JarFile jar =
                        new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                if (entry.getName().endsWith(SUFFIX)) {
                    files.putIfAbsent(entry.getName(), jar.getInputStream(entry).readAllBytes());
                }
            }
        }
    }

    private void count(String file, byte[] classFile) {
        String name = file.substring(0, file.length() - SUFFIX.length()).replace('/', '.');
        int flags = ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES;
        try {
            List<Instrumenter.Edge> own = new Instrumenter(classFile, edges.size(), flags).edges();
            classes.put(name, new Counted(classFile, edges.size()));
            edges.addAll(own);
        } catch (RuntimeException unreadable) {
            // It has no probes, and the JVM says what is wrong with it if a plan needs it.
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Probes.class.getName())) {
            return Probes.class;
        }
        Probes.initialising();
        Counted counted = classes.get(name);
        if (counted == null) {
            return super.findClass(name);
        }
        byte[] probed;
        try {
            probed = new Instrumenter(counted.classFile(), counted.firstEdge(), 0).classFile();
        } catch (IndexOutOfBoundsException tooLarge) {
            return super.findClass(name);
        }
        return defineClass(name, probed, 0, probed.length);
    }
}
