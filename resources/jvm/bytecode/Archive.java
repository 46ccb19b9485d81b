package assay.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;

/** A jar or a folder, as the running JVM would see it: of a multi-release jar, its own release. */
public final class Archive {
    private static final int LARGEST_FILE_MB = 16;

    private final Path path;
    private final JarFile jar; // null for a folder

    public Archive(Path path) {
        this.path = path;
        try {
            jar = Files.isDirectory(path)
                    ? null
                    : new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version());
        } catch (IOException | IllegalArgumentException failure) {
            throw corrupt(failure.getMessage());
        }
    }

    public Path path() {
        return path;
    }

    /** Of its files, sorted, with slashes. */
    public List<String> names() {
        if (jar != null)
            return jar.versionedStream().map(JarEntry::getName).sorted().toList();
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> path.relativize(file).toString())
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException failure) {
            throw new Problem("unreadable", path, failure.getMessage());
        }
    }

    /** Null if there is no such file. */
    public byte[] read(String name) {
        try {
            if (jar == null) {
                Path file = path.resolve(name);
                return Files.isRegularFile(file) ? drain(Files.newInputStream(file), name) : null;
            }
            JarEntry entry = jar.getJarEntry(name);
            if (entry == null)
                return null;
            byte[] bytes = drain(jar.getInputStream(entry), name);
            CRC32 sum = new CRC32();
            sum.update(bytes);
            if (sum.getValue() != entry.getCrc())
                throw corrupt("wrong checksum of " + name);
            return bytes;
        } catch (InvalidPathException unnameable) {
            return null;
        } catch (IOException failure) {
            throw jar == null ? new Problem("unreadable", path.resolve(name), failure.getMessage())
                              : corrupt(name + ": " + failure.getMessage());
        }
    }

    /** The files that its manifest adds to the class path, as far as they are there. */
    public List<Path> companions() {
        List<Path> found = new ArrayList<>();
        try {
            Manifest manifest = jar == null ? null : jar.getManifest();
            String listed = manifest == null
                    ? null
                    : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String name : listed == null ? new String[0] : listed.split(" ")) {
                Path file = path.resolveSibling(name.replace("%20", " ")).normalize();
                if (!name.isEmpty() && Files.exists(file))
                    found.add(file);
            }
        } catch (IOException | InvalidPathException failure) {
            throw corrupt(failure.getMessage());
        }
        return found;
    }

    // The size that a jar states is not believed.
    private byte[] drain(InputStream stream, String name) throws IOException {
        try (stream) {
            byte[] bytes = stream.readNBytes(LARGEST_FILE_MB << 20);
            if (stream.read() >= 0)
                throw new Problem("largeFile", path, name, LARGEST_FILE_MB);
            return bytes;
        }
    }

    private Problem corrupt(String cause) {
        return new Problem("corruptJar", path, cause);
    }
}
