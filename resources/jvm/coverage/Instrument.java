package assay.coverage;

import assay.bytecode.ClassFiles;
import assay.runner.Probes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jacoco.core.instr.Instrumenter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Usage: Instrument FOLDER ENTRY... Writes a library's classes, with probes, into the folder. */
public final class Instrument {
    private Instrument() {}

    public static void main(String[] arguments) throws IOException {
        Instrumenter instrumenter = new Instrumenter(Instrument::askForProbes);
        List<String> classPath = List.of(arguments).subList(1, arguments.length);
        for (Map.Entry<String, byte[]> each : ClassFiles.in(classPath).entrySet()) {
            byte[] instrumented;
            try {
                instrumented = instrumenter.instrument(each.getValue(), each.getKey());
            } catch (IOException tooLargeOrDamaged) {
                continue; // it runs as it is, and Analyse leaves it out
            }
            Path file = Path.of(arguments[0], each.getKey());
            Files.createDirectories(file.getParent());
            Files.write(file, instrumented);
        }
    }

    /** Returns the stack that its code needs. */
    private static int askForProbes(long id, String className, int count, MethodVisitor code) {
        code.visitLdcInsn(id);
        code.visitLdcInsn(count);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(Probes.class), "ofClass",
                "(JI)[Z", false);
        return 3;
    }
}
