package assay.canary;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A harness with a known defect for each detector. The input picks one. */
public final class Canary {
    private Canary() {}

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length == 0)
            return;
        if (input[0] == 'i')
            input[input.length] = 0;
        try {
            Pattern.compile("(" + (char) input[0]);
        } catch (PatternSyntaxException swallowed) {
            // Only Jazzer's hook on Pattern.compile can tell of it now.
        }
    }
}
