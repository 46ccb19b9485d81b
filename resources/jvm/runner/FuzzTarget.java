package assay.runner;

import java.nio.file.Path;
import java.time.Duration;

/**
 * Stands between Jazzer and the harness that the property assay.harness names. It is never shipped.
 * The environment may set:
 *
 * <pre>
 * ASSAY_FAULTS              a folder for faults' inputs; fuzzing then goes on past an exception
 * ASSAY_FUZZ_MILLISECONDS   the time of a run for the gates
 * ASSAY_TRIAL_CORPUS        the corpus of a campaign's trial
 * </pre>
 */
public final class FuzzTarget {
    private static final EdgeTally edges = new EdgeTally();
    private static Entry entry;
    private static FaultKeeper faults;
    private static Observer observer;
    private static volatile byte[] input = {};

    private FuzzTarget() {}

    public static void fuzzerInitialize() throws Throwable {
        Reports.silenceLibrary();
        Detectors.prepare();
        entry = new Entry(System.getProperty("assay.harness"), FuzzTarget.class.getClassLoader());

        String faultFolder = System.getenv().getOrDefault("ASSAY_FAULTS", "");
        String milliseconds = System.getenv("ASSAY_FUZZ_MILLISECONDS");
        String corpus = System.getenv("ASSAY_TRIAL_CORPUS");
        if (faultFolder.isEmpty())
            return;
        faults = new FaultKeeper(Path.of(faultFolder));
        if (milliseconds != null)
            observer = new ProbeLog(Duration.ofMillis(Long.parseLong(milliseconds)),
                    report -> faults.keep("timeout-", report, input));
        else if (corpus != null)
            observer = new TrialCounts(Path.of(corpus));
    }

    public static void fuzzerTestOneInput(byte[] data) throws Throwable {
        input = data;
        if (observer != null)
            observer.beforeInput();
        Throwable fault = entry.run(data);
        if (fault != null && (faults == null || !faults.add(fault, data)))
            throw fault;
        if (observer != null) {
            edges.addExecution(observer);
            observer.afterInput();
        }
        if (fault != null && isUnfitForCorpus(fault))
            EdgeCounters.clear();
    }

    // Exhaustion is slow, and coverage is measured with no detector to stop a call.
    private static boolean isUnfitForCorpus(Throwable fault) {
        return fault instanceof VirtualMachineError
                || fault.getClass().getName().startsWith("com.code_intelligence.jazzer.");
    }
}
