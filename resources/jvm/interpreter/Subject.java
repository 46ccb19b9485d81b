package assay.interpreter;

/** What inputs are run on: a plan, or a harness that was compiled from one. */
interface Subject {
    /** A roll other than 0 changes what a plan draws from the input. */
    void run(byte[] input, int roll) throws Throwable;
}
