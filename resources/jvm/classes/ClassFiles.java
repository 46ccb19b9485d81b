package assay.classes;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** The classes of jars and folders, chosen as this JVM's class loader would choose them. */
public final class ClassFiles {
    private ClassFiles() {}

    /** By their paths, such as a/b/C.class. */
    public static SortedMap<String, byte[]> in(List<String> classPath) throws IOException {
        SortedMap<String, byte[]> classes = new TreeMap<>();
        for (String entry : classPath) {
            if (Files.isDirectory(Path.of(entry)))
                addFolder(Path.of(entry), classes);
            else
                addJar(Path.of(entry), classes);
        }
        return classes;
    }

    private static void addFolder(Path folder, SortedMap<String, byte[]> classes)
            throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString();
                if (isClass(name))
                    classes.putIfAbsent(name, Files.readAllBytes(file));
            }
        }
    }

    private static void addJar(Path file, SortedMap<String, byte[]> classes) throws IOException {
        try (JarFile jar =
                        new JarFile(file.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                if (!isClass(entry.getName()))
                    continue;
                try (InputStream bytes = jar.getInputStream(entry)) {
                    classes.putIfAbsent(entry.getName(), bytes.readAllBytes());
                }
            }
        }
    }

    // A name that leads out of its folder is no class's.
    private static boolean isClass(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/")
                && !name.endsWith("module-info.class") && !name.startsWith("/")
                && !name.contains("..");
    }
}
