package assay.runner;

import java.util.Arrays;

/** Tells of each edge when a first input takes it, and when a second one does. */
final class EdgeTally {
    interface Listener {
        void first(int counter) throws Exception;
        void second(int counter) throws Exception;
    }

    // Masks over the words of EdgeCounters.
    private long[] takenOnce = new long[0];
    private long[] takenTwice = new long[0];

    /** Almost no input takes a rare edge, so the common case is one pass over the words. */
    void addExecution(Listener listener) throws Throwable {
        int words = EdgeCounters.wordCount();
        if (words > takenOnce.length) {
            takenOnce = Arrays.copyOf(takenOnce, words);
            takenTwice = Arrays.copyOf(takenTwice, words);
        }
        for (int word = 0; word < words; ++word) {
            long rare = EdgeCounters.word(word) & ~takenTwice[word];
            if (rare != 0)
                addRare(word, rare, listener);
        }
    }

    private void addRare(int word, long rare, Listener listener) throws Exception {
        for (int inWord = 0; inWord < Long.BYTES; ++inWord) {
            long mask = 0xffL << (inWord * Byte.SIZE);
            if ((rare & mask) == 0)
                continue;
            int counter = word * Long.BYTES + inWord;
            if ((takenOnce[word] & mask) == 0) {
                takenOnce[word] |= mask;
                listener.first(counter);
            } else {
                takenTwice[word] |= mask;
                listener.second(counter);
            }
        }
    }
}
