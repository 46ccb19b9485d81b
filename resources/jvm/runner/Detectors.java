package assay.runner;

import com.code_intelligence.jazzer.api.BugDetectors;
import com.code_intelligence.jazzer.api.Jazzer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.file.Path;

/** Jazzer's sink detectors. */
final class Detectors {
    private static final String MARK = "jazzer-traversal";
    private static final String WAY_OUT = "../".repeat(12) + MARK;

    // Null in a JVM that does not have Jazzer's agent.
    private static final VarHandle LAST_FINDING = findLastFinding();

    private Detectors() {}

    /**
     * Jazzer's own sign of path traversal is one file beside the current folder, so its inputs do
     * not replay elsewhere. This one is the same name at the root, or above the current folder.
     */
    static void prepare() {
        if (LAST_FINDING == null)
            return;
        BugDetectors.setFilePathTraversalTarget(() -> null);
        BugDetectors.setFilePathTraversalAllowPath(Detectors::staysInside);
    }

    static Throwable takeFinding() {
        return LAST_FINDING == null ? null : (Throwable) LAST_FINDING.getAndSet((Throwable) null);
    }

    private static boolean staysInside(Path normalised) {
        Jazzer.guideTowardsContainment(normalised.toString(), WAY_OUT, MARK.hashCode());
        if (!normalised.isAbsolute() && !normalised.startsWith(".."))
            return true;
        for (Path name : normalised) {
            if (!name.toString().equals(".."))
                return !name.toString().startsWith(MARK);
        }
        return true;
    }

    private static VarHandle findLastFinding() {
        try {
            Class<?> internal = Class.forName(
                    "com.code_intelligence.jazzer.runtime.JazzerInternal", true, null);
            return MethodHandles.lookup().findStaticVarHandle(
                    internal, "lastFinding", Throwable.class);
        } catch (ClassNotFoundException withoutAgent) {
            return null;
        } catch (ReflectiveOperationException otherJazzer) {
            throw new IllegalStateException(otherJazzer);
        }
    }
}
