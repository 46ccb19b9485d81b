package assay.plant;

import assay.bytecode.ClassFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * {@code Plant FOLDER ENTRY...} copies the classes of some jars and folders into {@code
 * planted.jar}, where every site reports and every defect can be switched on. {@code sites.tsv}
 * lists the sites in the order of their numbers:
 *
 * <pre>
 * method     KEY  NAME FILE      LINE   the start of a method, which is a site too
 * site       SINK FLAW OPERATION LINE   of the method above
 * unwatched  FIRST END                  these sites would have made their class too large
 * unread     ENTRY                      a class file that is copied as it is
 * </pre>
 */
public final class Plant {
    private final StringBuilder table = new StringBuilder();
    private int sites;

    private Plant() {}

    public static void main(String[] arguments) throws IOException {
        List<String> classPath = List.of(arguments).subList(1, arguments.length);
        new Plant().write(ClassFiles.in(classPath), Path.of(arguments[0]));
    }

    private void write(Map<String, byte[]> classes, Path folder) throws IOException {
        Path file = folder.resolve("planted.jar");
        try (var jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(each.getKey()));
                jar.write(plant(each.getKey(), each.getValue()));
            }
        }
        Files.write(folder.resolve("sites.tsv"), table.toString().getBytes(StandardCharsets.UTF_8));
    }

    private byte[] plant(String entry, byte[] original) {
        try {
            PlantedClass planted = new PlantedClass(original, sites);
            planted.rows().forEach(this::addRow);
            sites = planted.nextSite();
            return planted.bytes();
        } catch (RuntimeException malformed) { // ASM has no one exception for a bad class file
            addRow(List.of("unread", entry));
            return original;
        }
    }

    private void addRow(List<Object> cells) {
        for (Object cell : cells)
            table.append(cell.toString().replace('\t', ' ').replace('\n', ' ')).append('\t');
        table.setCharAt(table.length() - 1, '\n');
    }
}
