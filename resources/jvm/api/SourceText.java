package assay.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A source for the compiler, which by itself refuses a byte order mark and bytes of Latin-1. */
public final class SourceText extends SimpleJavaFileObject {
    private final String text;

    public SourceText(URI name, byte[] bytes) {
        super(name, Kind.SOURCE);
        text = new String(bytes, UTF_8).replace("\uFEFF", "");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }
}
