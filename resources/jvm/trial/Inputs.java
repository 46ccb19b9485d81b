package assay.trial;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the file {@code inputs}: for each, its length on a line and then its bytes. */
final class Inputs {
    private Inputs() {}

    static List<byte[]> read() throws IOException {
        ByteBuffer packed = ByteBuffer.wrap(Files.readAllBytes(Path.of("inputs")));
        List<byte[]> inputs = new ArrayList<>();
        while (packed.hasRemaining()) {
            int length = 0;
            for (byte digit = packed.get(); digit != '\n'; digit = packed.get())
                length = 10 * length + digit - '0';
            byte[] input = new byte[length];
            packed.get(input);
            inputs.add(input);
        }
        return inputs;
    }
}
