package assay.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a few inputs of each fault, so that fuzzing can go on past it. Jazzer's --keep_going tells
 * faults apart by their whole stacks, of which a recursive parser has thousands for each.
 */
final class FaultKeeper {
    private static final int INPUTS_OF_ONE_FAULT = 3;
    private static final int FRAMES_OF_ONE_FAULT = 2;
    private static final int MOST_FAULTS = 300;
    private static final int DEEPEST_CAUSE = 32;

    private record Fault(Class<?> type, Set<StackTraceElement> frames) {}

    private final Path folder;
    private final Map<Fault, Integer> timesKept = new HashMap<>();

    FaultKeeper(Path folder) {
        this.folder = folder;
    }

    /** False if it has no room for another fault. */
    boolean add(Throwable thrown, byte[] input) throws IOException, NoSuchAlgorithmException {
        Fault fault = faultOf(thrown);
        int times = timesKept.getOrDefault(fault, 0);
        if (times == 0 && timesKept.size() == MOST_FAULTS)
            return false;
        if (times < INPUTS_OF_ONE_FAULT) {
            timesKept.put(fault, times + 1);
            keep("crash-", Reports.ofException(thrown), input);
        }
        return true;
    }

    /** Under libFuzzer's name for it. Assay may read the folder at any time. */
    void keep(String prefix, String report, byte[] input)
            throws IOException, NoSuchAlgorithmException {
        byte[] digest = MessageDigest.getInstance("SHA-1").digest(input);
        Path file = folder.resolve(prefix + HexFormat.of().formatHex(digest));
        Files.move(Files.write(Path.of("unfinished"), input), file, StandardCopyOption.ATOMIC_MOVE);
        Reports.ERRORS.println(report + "\nassay: the input is kept as " + file);
    }

    private static Fault faultOf(Throwable thrown) {
        Throwable root = thrown;
        for (int depth = 0; depth < DEEPEST_CAUSE && root.getCause() != null; ++depth)
            root = root.getCause();
        Stream<StackTraceElement> own =
                Arrays.stream(root.getStackTrace()).filter(FaultKeeper::isOwn);
        if (root instanceof StackOverflowError)
            return new Fault(root.getClass(), recursionIn(own.toList()));
        return new Fault(
                root.getClass(), own.limit(FRAMES_OF_ONE_FAULT).collect(Collectors.toSet()));
    }

    // Where the stack happens to run out says nothing.
    private static Set<StackTraceElement> recursionIn(List<StackTraceElement> frames) {
        Set<StackTraceElement> seen = new HashSet<>();
        return frames.stream().filter(frame -> !seen.add(frame)).collect(Collectors.toSet());
    }

    private static boolean isOwn(StackTraceElement frame) {
        return frame.getModuleName() == null
                && !frame.getClassName().startsWith("com.code_intelligence.jazzer.");
    }
}
