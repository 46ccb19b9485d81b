package assay.interpreter;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A mapped file that tells, even if the JVM dies, which run and step it had reached: those two
 * numbers, and then the input with its length before it.
 */
final class Progress {
    static final int LONGEST_INPUT = 1 << 20;

    private static final int STEP = Integer.BYTES;
    private static final int LENGTH = 2 * Integer.BYTES;
    private static final int INPUT = 3 * Integer.BYTES;

    private final ByteBuffer mapped;

    Progress(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE,
                     StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, INPUT + LONGEST_INPUT);
        }
    }

    void start(int run, byte[] input) {
        int length = Math.min(input.length, LONGEST_INPUT);
        mapped.putInt(0, run).putInt(STEP, -1).putInt(LENGTH, length).put(INPUT, input, 0, length);
    }

    void enter(int step) {
        mapped.putInt(STEP, step);
    }

    int step() {
        return mapped.getInt(STEP);
    }
}
