package assay.plant;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** The class files that this JVM would load from some jars and folders. It loads none. */
final class ClassFiles {
    private final SortedMap<String, byte[]> found = new TreeMap<>();
    private final Predicate<String> wanted;

    private ClassFiles(Predicate<String> wanted) { this.wanted = wanted; }

    /** By entry name, such as {@code a/b/C.class}. The first of each name hides the others. */
    static SortedMap<String, byte[]> read(List<String> classPath, Predicate<String> wanted)
        throws IOException {
        ClassFiles files = new ClassFiles(wanted);
        for (String entry : classPath) {
            Path path = Path.of(entry);
            if (Files.isDirectory(path))
                files.addFolder(path);
            else
                files.addJar(path);
        }
        return files.found;
    }

    private boolean lacks(String name) {
        return name.endsWith(".class") && !name.endsWith("module-info.class") &&
            !name.startsWith("META-INF/") && wanted.test(name) && !found.containsKey(name);
    }

    private void addFolder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString();
                if (lacks(name))
                    found.put(name, Files.readAllBytes(file));
            }
        }
    }

    private void addJar(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                if (!lacks(entry.getName()))
                    continue;
                try (InputStream bytes = jar.getInputStream(entry)) {
                    found.put(entry.getName(), bytes.readAllBytes());
                }
            }
        }
    }
}
