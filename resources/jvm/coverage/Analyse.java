package assay.coverage;

import assay.bytecode.ClassFiles;
import assay.runner.Probes;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.analysis.ISourceNode;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.objectweb.asm.Type;

/**
 * Usage: Analyse INSTRUMENTED ENTRY... with the folders of replays on standard input. It prints
 * JaCoCo's figures, with tabs between:
 *
 * <pre>
 * M  link name  name  source file  executed             a method
 * L  number  executed  branches covered  all branches   a line of it; 0 for code that has none
 * </pre>
 */
public final class Analyse {
    private final PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);

    private Analyse() {}

    public static void main(String[] arguments) throws IOException {
        Map<Long, boolean[]> probes = new HashMap<>();
        String folders = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        for (String folder : folders.lines().toList())
            Probes.read(Path.of(folder, Probes.FILE), probes);
        ExecutionDataStore store = new ExecutionDataStore();
        probes.forEach((id, ofClass) -> store.put(new ExecutionData(id, id.toString(), ofClass)));

        Analyse printer = new Analyse();
        Analyzer analyzer = new Analyzer(store, printer::printClass);
        List<String> classPath = List.of(arguments).subList(1, arguments.length);
        for (Map.Entry<String, byte[]> each : ClassFiles.in(classPath).entrySet()) {
            if (Files.exists(Path.of(arguments[0], each.getKey())))
                analyzer.analyzeClass(each.getValue(), each.getKey());
        }
        printer.out.flush();
    }

    private void printClass(IClassCoverage type) {
        for (IMethodCoverage method : type.getMethods()) {
            print("M", type.getName() + "." + method.getName() + method.getDesc(),
                    nameOf(type, method), sourceOf(type),
                    method.getMethodCounter().getCoveredCount());
            printLines(method);
        }
    }

    private void printLines(IMethodCoverage method) {
        int coveredLeft = method.getBranchCounter().getCoveredCount();
        int allLeft = method.getBranchCounter().getTotalCount();
        for (int line = method.getFirstLine();
                line != ISourceNode.UNKNOWN_LINE && line <= method.getLastLine(); ++line) {
            ICounter instructions = method.getLine(line).getInstructionCounter();
            ICounter branches = method.getLine(line).getBranchCounter();
            if (instructions.getTotalCount() == 0)
                continue;
            print("L", line, Math.min(1, instructions.getCoveredCount()),
                    branches.getCoveredCount(), branches.getTotalCount());
            coveredLeft -= branches.getCoveredCount();
            allLeft -= branches.getTotalCount();
        }
        if (allLeft > 0)
            print("L", 0, 0, coveredLeft, allLeft);
    }

    /** As the API spells it: a.b.Outer.Inner.parse(byte[], int) */
    private static String nameOf(IClassCoverage type, IMethodCoverage method) {
        String owner = sourceNameOf(Type.getObjectType(type.getName()));
        String own = method.getName().equals("<init>") ? owner.substring(owner.lastIndexOf('.') + 1)
                                                       : method.getName();
        return owner + "." + own
                + Arrays.stream(Type.getArgumentTypes(method.getDesc()))
                          .map(Analyse::sourceNameOf)
                          .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String sourceNameOf(Type type) {
        return type.getClassName().replace('$', '.');
    }

    private static String sourceOf(IClassCoverage type) {
        String folder = type.getPackageName().isEmpty() ? "" : type.getPackageName() + "/";
        String file = type.getSourceFileName();
        return file == null || file.contains("/") ? type.getName() + ".class" : folder + file;
    }

    private void print(Object... fields) {
        for (Object field : fields) {
            out.print(field.toString().replace('\t', ' ').replace('\n', ' '));
            out.print('\t');
        }
        out.print('\n');
    }
}
