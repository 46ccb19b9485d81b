package assay.api;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Remembers the answers of an analysis that asks itself about callees. */
final class Memo<K, V> {
    private static final int DEEPEST = 200;

    private final Map<K, V> answers = new HashMap<>();
    private final Function<K, V> analysis;
    private final V unknown;
    private int depth;

    /** `unknown` is the answer within a recursion, and too far down. */
    Memo(Function<K, V> analysis, V unknown) {
        this.analysis = analysis;
        this.unknown = unknown;
    }

    V of(K key) {
        if (answers.containsKey(key) || depth == DEEPEST)
            return answers.getOrDefault(key, unknown);
        answers.put(key, unknown);
        ++depth;
        V answer = analysis.apply(key);
        --depth;
        answers.put(key, answer);
        return answer;
    }
}
