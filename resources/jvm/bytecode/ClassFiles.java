package assay.bytecode;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The classes of jars and folders, chosen as this JVM's class loader would choose them. */
public final class ClassFiles {
    private ClassFiles() {}

    /** By their paths, such as a/b/C.class. */
    public static SortedMap<String, byte[]> in(List<String> classPath) {
        SortedMap<String, byte[]> classes = new TreeMap<>();
        for (String entry : classPath) {
            Archive archive = new Archive(Path.of(entry));
            for (String name : archive.names()) {
                if (isClass(name))
                    classes.computeIfAbsent(name, archive::read);
            }
        }
        return classes;
    }

    // A name that leads out of its folder is no class's.
    private static boolean isClass(String name) {
        return name.endsWith(".class") && !name.startsWith("META-INF/")
                && !name.endsWith("module-info.class") && !name.startsWith("/")
                && !name.contains("..");
    }
}
