package assay.interpreter;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes what backends/jvm/interpreter/wire.h reads. */
final class Reply {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    Reply putInt(int number) {
        for (int shift = Integer.SIZE - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            bytes.write(number >>> shift);
        }
        return this;
    }

    Reply putLong(long number) {
        return putInt((int) (number >>> Integer.SIZE)).putInt((int) number);
    }

    Reply putBytes(byte[] content) {
        putInt(content.length);
        bytes.writeBytes(content);
        return this;
    }

    Reply putText(String text) {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    <T> Reply putAll(Collection<T> elements, Consumer<T> put) {
        putInt(elements.size());
        elements.forEach(put);
        return this;
    }

    void sendTo(OutputStream stream) throws IOException {
        stream.write(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.size()).array());
        bytes.writeTo(stream);
    }
}
