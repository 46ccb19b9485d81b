package assay.interpreter;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads what backends/jvm/interpreter/wire.h writes. */
final class Request extends DataInputStream {
    interface Reading<T> {
        T from(Request request) throws IOException;
    }

    Request(InputStream stream) {
        super(new BufferedInputStream(stream));
    }

    byte[] readBytes() throws IOException {
        byte[] bytes = new byte[readInt()];
        readFully(bytes);
        return bytes;
    }

    String readText() throws IOException {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    <T> List<T> readList(Reading<T> element) throws IOException {
        List<T> list = new ArrayList<>();
        for (int left = readInt(); left > 0; left--) {
            list.add(element.from(this));
        }
        return list;
    }
}
