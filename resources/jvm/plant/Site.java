package assay.plant;

import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * A place that reports when it is reached. It may be a dangerous operation, may take a defect, or
 * both; {@code sink} and {@code flaw} are empty otherwise.
 */
record Site(AbstractInsnNode before, String sink, String flaw, String operation, int line) {}
