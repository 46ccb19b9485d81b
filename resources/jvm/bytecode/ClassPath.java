package assay.bytecode;

import assay.bytecode.JavaClass.Home;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The classes of a library, its dependencies and the JDK, read as bytes and never loaded. */
public final class ClassPath {
    private static final int MOST_CLASSES_MB = 128;
    private static final int VERSION_AT = 6;
    private static final int VERSION_BEFORE_JAVA_1 = 44;

    private final List<Archive> libraryArchives = new ArrayList<>();
    private final List<Archive> dependencies = new ArrayList<>();
    private final List<JavaClass> library = new ArrayList<>();
    private final Map<String, Optional<JavaClass>> known = new HashMap<>();
    private long bytesRead;

    public ClassPath(List<Path> libraryEntries, List<Path> dependencyEntries) {
        Set<Path> entries = new LinkedHashSet<>(libraryEntries);
        entries.addAll(dependencyEntries);
        List<Path> pending = new ArrayList<>(entries);
        for (int next = 0; next < pending.size(); ++next) {
            Archive archive = new Archive(pending.get(next));
            (libraryEntries.contains(archive.path()) ? libraryArchives : dependencies).add(archive);
            archive.companions().stream().filter(entries::add).forEach(pending::add);
        }
        libraryArchives.forEach(this::readLibrary);
    }

    public List<JavaClass> library() {
        return library;
    }

    public List<Archive> libraryArchives() {
        return libraryArchives;
    }

    /** By its name with slashes; null if the class path lacks it. */
    public JavaClass find(String name) {
        return known.computeIfAbsent(name, this::readOutside).orElse(null);
    }

    /** Makes a class that was read elsewhere the one of its name. */
    public JavaClass define(ClassNode node) {
        JavaClass defined = new JavaClass(node, Home.DEPENDENCY, null);
        known.put(node.name, Optional.of(defined));
        return defined;
    }

    /** One class file, wherever it is. */
    public static ClassNode parse(byte[] bytes, Path archive, String file) {
        if (bytes.length <= VERSION_AT + 1 || ByteBuffer.wrap(bytes).getInt() != 0xCAFEBABE)
            throw new Problem("corruptClass", archive, file);
        int release = ByteBuffer.wrap(bytes).getChar(VERSION_AT) - VERSION_BEFORE_JAVA_1;
        // Nothing reads a module's descriptor on the class path, whatever its version.
        if (release > Runtime.version().feature() && !file.endsWith("module-info.class"))
            throw new Problem("tooNew", archive, file, release, Runtime.version().feature());
        try {
            return parse(bytes, ClassReader.SKIP_FRAMES);
        } catch (RuntimeException malformed) { // ASM checks nothing, and fails as it may
            throw new Problem("corruptClass", archive, file);
        }
    }

    // ASM refuses versions that it has not heard of, which a newer JDK's classes have.
    private static ClassNode parse(byte[] bytes, int options) {
        ByteBuffer header = ByteBuffer.wrap(bytes);
        header.putChar(VERSION_AT, (char) Math.min(header.getChar(VERSION_AT), Opcodes.V17));
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, options);
        return node;
    }

    private void readLibrary(Archive archive) {
        for (String file : archive.names()) {
            if (!file.endsWith(".class") || file.startsWith("META-INF/"))
                continue;
            String name = file.substring(0, file.length() - ".class".length());
            JavaClass read = known.containsKey(name) ? null : read(archive, name, Home.LIBRARY);
            if (read == null || read.is(Opcodes.ACC_MODULE))
                continue;
            known.put(name, Optional.of(read));
            library.add(read);
        }
    }

    // Null too for a file that is not where its package belongs, as no loader would find it.
    private JavaClass read(Archive archive, String name, Home home) {
        byte[] bytes = archive.read(name + ".class");
        if (bytes == null)
            return null;
        bytesRead += bytes.length;
        if (bytesRead > MOST_CLASSES_MB << 20)
            throw new Problem("manyClasses", archive.path(), MOST_CLASSES_MB);
        ClassNode node = parse(bytes, archive.path(), name + ".class");
        return name.equals(node.name) ? new JavaClass(node, home, archive) : null;
    }

    private Optional<JavaClass> readOutside(String name) {
        if (name.contains(".")) // no class is named so, and `..` would leave a folder
            return Optional.empty();
        ClassLoader platform = ClassLoader.getPlatformClassLoader();
        try (InputStream stream = platform.getResourceAsStream(name + ".class")) {
            if (stream != null) {
                ClassNode node = parse(stream.readAllBytes(), ClassReader.SKIP_CODE);
                return Optional.of(new JavaClass(node, Home.JDK, null));
            }
        } catch (IOException failure) {
            throw new Problem("unreadable", name, failure.getMessage());
        }
        for (Archive archive : dependencies) {
            JavaClass read = read(archive, name, Home.DEPENDENCY);
            if (read != null)
                return Optional.of(read);
        }
        return Optional.empty();
    }
}
