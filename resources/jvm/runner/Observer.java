package assay.runner;

/** Records what a fuzzer does, for the part of Assay that started it. */
interface Observer extends EdgeTally.Listener {
    void beforeInput() throws Exception;
    void afterInput() throws Exception;
}
