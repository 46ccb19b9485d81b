package assay.trial;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;

/** The file {@code marks}: for each input, how it ended and which sites it reached. */
final class Marks {
    enum State { NOT_RUN, FAULTED, CLEAN }

    private static final int HEADER_BYTES = 8;

    private final ByteBuffer file; // mapped, so that it outlives a JVM that dies
    private final int rowBytes;

    Marks(int rows, int markBytes) throws IOException {
        rowBytes = HEADER_BYTES + markBytes;
        try (FileChannel channel = FileChannel.open(
                     Path.of("marks"), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            file = channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) rows * rowBytes);
        }
    }

    State state(int row) {
        return State.values()[file.get(row * rowBytes)];
    }

    void setState(int row, State state) {
        file.put(row * rowBytes, (byte) state.ordinal());
    }

    boolean has(int row, int site) {
        return (bitsOf(row).get(site >>> 3) >> (site & 7) & 1) != 0;
    }

    void add(int row, BitSet sites) {
        BitSet all = BitSet.valueOf(bitsOf(row));
        all.or(sites);
        bitsOf(row).put(all.toByteArray());
    }

    private ByteBuffer bitsOf(int row) {
        return file.slice(row * rowBytes + HEADER_BYTES, rowBytes - HEADER_BYTES);
    }
}
