package assay.bytecode;

import java.util.Arrays;
import java.util.List;

/** What stops a reading. Assay puts it into words, by its kind. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Object> details;

    public Problem(String kind, Object... details) {
        super(kind);
        this.details = Arrays.asList(details);
    }

    public void write(Records out) {
        out.write("problem", getMessage(), details);
    }
}
