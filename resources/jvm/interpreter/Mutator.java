package assay.interpreter;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Changes inputs: at random, with a dictionary, and towards what the library last compared. */
final class Mutator {
    private static final int[] EXTREMES = {0, 1, -1, 16, 32, 64, 100, 127, 128, 255, 256, 512, 1000,
            1024, 4096, 32767, 65535, Integer.MAX_VALUE};
    private static final int LONGEST_COMPARED = 64;
    private static final int TRIES = 8;

    private final SplittableRandom random;
    private final List<byte[]> dictionary;
    private final List<byte[]> corpus;
    private final int longest;

    Mutator(SplittableRandom random, List<byte[]> dictionary, List<byte[]> corpus, int longest) {
        this.random = random;
        this.dictionary = dictionary;
        this.corpus = corpus;
        this.longest = longest;
    }

    byte[] mutate(byte[] input) {
        byte[] changed = input;
        for (int left = 1 << random.nextInt(3); left > 0; left--) {
            changed = changeOnce(changed);
        }
        return changed.length > longest ? Arrays.copyOf(changed, longest) : changed;
    }

    private byte[] changeOnce(byte[] input) {
        int at = random.nextInt(input.length + 1);
        return switch (random.nextInt(12)) {
            case 0 -> replaced(input, at, 1, randomByte());
            case 1 -> replaced(input, at, 0, randomByte());
            case 2 -> replaced(input, at, 1, nudged(input, at));
            case 3 -> replaced(input, at, shortLength(), new byte[0]);
            case 4 -> placed(input, at, partOf(input));
            case 5 -> placed(input, at, partOf(any(corpus)));
            case 6 -> replaced(input, at, input.length, tailOf(any(corpus)));
            case 7 -> overwritten(input, at, EXTREMES[random.nextInt(EXTREMES.length)]);
            case 8 -> withComparedNumber(input, at);
            case 9 -> withComparedText(input, at);
            default -> placed(input, at, dictionary.isEmpty() ? randomByte() : any(dictionary));
        };
    }

    private byte[] any(List<byte[]> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private int shortLength() {
        return 1 + random.nextInt(1 << random.nextInt(8));
    }

    private byte[] randomByte() {
        return new byte[] {
                (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(' ', '~' + 1))};
    }

    private byte[] nudged(byte[] input, int at) {
        int old = at < input.length ? input[at] : 0;
        return new byte[] {(byte) (random.nextBoolean() ? old ^ 1 << random.nextInt(8)
                                                        : old + random.nextInt(-4, 5))};
    }

    private byte[] partOf(byte[] input) {
        return Helpers.part(input, random.nextInt(input.length + 1), shortLength());
    }

    private byte[] tailOf(byte[] input) {
        return Helpers.rest(input, random.nextInt(input.length + 1));
    }

    private byte[] placed(byte[] input, int at, byte[] part) {
        return replaced(input, at, random.nextBoolean() ? 0 : part.length, part);
    }

    private byte[] overwritten(byte[] input, int at, int number) {
        int width = 1 << random.nextInt(3);
        return replaced(input, at, width, bytesOf(number, width, random.nextBoolean()));
    }

    private byte[] withComparedNumber(byte[] input, int at) {
        int slot = random.nextInt(Probes.numbers.length);
        for (int tries = 0; tries < TRIES && Probes.numbers[slot] == 0; tries++) {
            slot = random.nextInt(Probes.numbers.length);
        }
        int wanted = Probes.numbers[slot];
        int width = wanted >>> 8 == 0 ? 1 : wanted >>> 16 == 0 ? 2 : 4;
        boolean isBigEndian = random.nextBoolean();
        return swapped(input, at, bytesOf(Probes.numbers[slot ^ 1], width, isBigEndian),
                bytesOf(wanted, width, isBigEndian));
    }

    private byte[] withComparedText(byte[] input, int at) {
        for (int tries = 0; tries < TRIES; tries++) {
            int slot = random.nextInt(Probes.texts.length);
            String wanted = Probes.texts[slot];
            String given = Probes.texts[slot ^ 1];
            if (wanted != null && given != null && wanted.length() <= LONGEST_COMPARED) {
                given = given.length() <= LONGEST_COMPARED ? given : "";
                return swapped(input, at, given.getBytes(StandardCharsets.UTF_8),
                        wanted.getBytes(StandardCharsets.UTF_8));
            }
        }
        return withComparedNumber(input, at);
    }

    // In place of the next `given` from `at` on, going round; or else at `at`.
    private byte[] swapped(byte[] input, int at, byte[] given, byte[] wanted) {
        int starts = input.length - given.length + 1;
        for (int step = 0; step < starts; step++) {
            int start = (at + step) % starts;
            if (Arrays.equals(input, start, start + given.length, given, 0, given.length)) {
                return replaced(input, start, given.length, wanted);
            }
        }
        return placed(input, at, wanted);
    }

    private static byte[] bytesOf(int number, int width, boolean isBigEndian) {
        byte[] bytes = new byte[width];
        for (int at = 0; at < width; at++) {
            bytes[isBigEndian ? width - 1 - at : at] = (byte) (number >>> Byte.SIZE * at);
        }
        return bytes;
    }

    private static byte[] replaced(byte[] input, int at, int count, byte[] part) {
        int end = at + Math.min(count, input.length - at);
        byte[] changed = Arrays.copyOf(input, at + part.length + input.length - end);
        System.arraycopy(part, 0, changed, at, part.length);
        System.arraycopy(input, end, changed, at + part.length, input.length - end);
        return changed;
    }
}
