package assay.interpreter;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * What a harness needs beside its calls. The interpreter calls these members, and the emitter
 * copies the ones that a harness uses. It finds them by name, with a blank line between any two.
 * The draws are those of resources/runtime/snippets.
 */
final class Helpers {
    // Choices are drawn from a hash of the input, so that they take none of its bytes and any
    // file in the library's own format is a valid seed. Each choice has its own salt.
    static long seed;

    // How many turns the loops have started on this input.
    static long turns;

    // The hash that options with no salt are drawn from, in order.
    static int optionSeed;

    // What closes and deletes this input's files, the latest first.
    static final Deque<Closeable> openFiles = new ArrayDeque<>();

    private Helpers() {}

    static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    static char[] chars(byte[] bytes) {
        return text(bytes).toCharArray();
    }

    static StringBuilder textBuilder(byte[] bytes) {
        return new StringBuilder(text(bytes));
    }

    static byte[] bytes(String oneCharacterEach) {
        return oneCharacterEach.getBytes(StandardCharsets.ISO_8859_1);
    }

    static byte[] copy(byte[] bytes) {
        return bytes.clone();
    }

    static byte[] rest(byte[] bytes, int start) {
        return Arrays.copyOfRange(bytes, Math.min(start, bytes.length), bytes.length);
    }

    // A negative count is no limit.
    static byte[] part(byte[] bytes, int start, long count) {
        int from = Math.min(start, bytes.length);
        int to = count < 0 || count > bytes.length - from ? bytes.length : from + (int) count;
        return Arrays.copyOfRange(bytes, from, to);
    }

    static byte[] filled(int size, byte[] pattern) {
        byte[] buffer = new byte[size];
        for (int at = 0; at < size && pattern.length > 0; at++) {
            buffer[at] = pattern[at % pattern.length];
        }
        return buffer;
    }

    static ByteBuffer byteBuffer(byte[] bytes) {
        return ByteBuffer.wrap(bytes.clone());
    }

    static CharBuffer charBuffer(byte[] bytes) {
        return CharBuffer.wrap(chars(bytes));
    }

    static ByteBuffer emptyByteBuffer(int capacity) {
        return ByteBuffer.allocate(capacity);
    }

    static CharBuffer emptyCharBuffer(int capacity) {
        return CharBuffer.allocate(capacity);
    }

    static InputStream stream(byte[] bytes) {
        return new ByteArrayInputStream(bytes);
    }

    static ByteArrayInputStream arrayStream(byte[] bytes) {
        return new ByteArrayInputStream(bytes);
    }

    static BufferedInputStream bufferedStream(byte[] bytes) {
        return new BufferedInputStream(stream(bytes));
    }

    static DataInputStream dataStream(byte[] bytes) {
        return new DataInputStream(stream(bytes));
    }

    static Reader reader(byte[] bytes) {
        return new StringReader(text(bytes));
    }

    static StringReader stringReader(byte[] bytes) {
        return new StringReader(text(bytes));
    }

    static BufferedReader bufferedReader(byte[] bytes) {
        return new BufferedReader(reader(bytes));
    }

    static ReadableByteChannel channel(byte[] bytes) {
        return Channels.newChannel(stream(bytes));
    }

    static OutputStream nullStream() {
        return OutputStream.nullOutputStream();
    }

    static PrintStream nullPrintStream() {
        return new PrintStream(nullStream(), false, StandardCharsets.UTF_8);
    }

    static DataOutputStream nullDataStream() {
        return new DataOutputStream(nullStream());
    }

    static Writer nullWriter() {
        return Writer.nullWriter();
    }

    static PrintWriter nullPrintWriter() {
        return new PrintWriter(nullWriter());
    }

    static WritableByteChannel nullChannel() {
        return Channels.newChannel(nullStream());
    }

    // A failure here must not pass for the library's refusal of the input.
    static Path path(byte[] content) {
        try {
            Path made = Files.createTempFile("fuzz-", null);
            openFiles.push(() -> made.toFile().delete());
            return Files.write(made, content);
        } catch (IOException e) {
            throw new AssertionError("The harness cannot write a temporary file", e);
        }
    }

    static File file(byte[] content) {
        return path(content).toFile();
    }

    static String fileName(byte[] content) {
        return path(content).toString();
    }

    static RandomAccessFile randomAccessFile(byte[] content) throws IOException {
        RandomAccessFile opened = new RandomAccessFile(file(content), "rw");
        openFiles.push(opened);
        return opened;
    }

    static FileChannel fileChannel(byte[] content) throws IOException {
        return randomAccessFile(content).getChannel();
    }

    static void releaseFiles() throws IOException {
        while (!openFiles.isEmpty()) {
            openFiles.pop().close();
        }
    }

    static <T> T as(Class<T> type, Object value) {
        return type.isInstance(value) ? type.cast(value) : null;
    }

    static int bit(boolean truth) {
        return truth ? 1 : 0;
    }

    static boolean isOdd(long bits) {
        return (bits & 1) != 0;
    }

    static long u8(long bits) {
        return bits & 0xff;
    }

    static long u16(long bits) {
        return bits & 0xffff;
    }

    static long u32(long bits) {
        return bits & 0xffffffffL;
    }

    static long littleEndian(byte[] bytes, int start, int width) {
        long number = 0;
        for (int at = start + width - 1; at >= start; at--) {
            number = number << 8 | bytes[at] & 0xff;
        }
        return number;
    }

    static int pick(long bits, int count) {
        return (int) Long.remainderUnsigned(bits, count);
    }

    static long between(long bits, long min, long max) {
        long count = max - min + 1;
        return min + (count == 0 ? bits : Long.remainderUnsigned(bits, count));
    }

    // Bit N switches the Nth flag on.
    static long flags(long bits, long... all) {
        long mask = 0;
        for (int index = 0; index < all.length; index++) {
            mask |= all[index] & -(bits >>> index & 1);
        }
        return mask;
    }

    static boolean oneIn(int count, long salt) {
        long bits = mix(~seed + ((turns + 1) << 32 | salt) * 0x9e3779b97f4a7c15L);
        return (bits >>> 32) * count >>> 32 == 0;
    }

    static long draw(long salt) {
        return mix(seed + (salt + 1) * 0x9e3779b97f4a7c15L);
    }

    // Changes whenever any loop starts a turn.
    static long drawThisTurn(long salt) {
        return mix(seed + ((turns + 1) << 32 | salt) * 0x9e3779b97f4a7c15L);
    }

    static void nextTurn() {
        turns++;
    }

    // The AND of one to four draws, so that often few bits are set.
    static long sparse(long drawn) {
        long bits = mix(drawn);
        for (long more = drawn & 3; more > 0; more--) {
            bits &= mix(drawn + more);
        }
        return bits;
    }

    static byte[] sample(long salt, String... samples) {
        return bytes(samples[pick(draw(salt), samples.length)]);
    }

    // A part of the input: mostly short, at times empty, and at times anything up to `most`.
    static byte[] window(byte[] data, int most, long salt) {
        int[] reaches = {4, 8, 8, 16, 16, 32, 256, most};
        long bits = draw(salt);
        int reach = Math.min(reaches[(int) (bits & 7)], Math.min(data.length, most));
        int length = reach == 0 || (bits >>> 3) % 32 == 0 ? 0 : 1 + pick(bits >>> 8, reach);
        int start = pick(mix(bits), data.length - length + 1);
        return Arrays.copyOfRange(data, start, start + length);
    }

    static void startDraws(byte[] data) {
        long hash = data.length;
        int at = 0;
        for (; data.length - at >= 16; at += 16) {
            hash = (hash ^ littleEndian(data, at, 8)) * 0x9e3779b97f4a7c15L;
            hash ^= (hash >>> 32) + littleEndian(data, at + 8, 8) * 0xbf58476d1ce4e5b9L;
        }
        for (int last = data.length - 1; last >= at; last--) {
            hash = (hash ^ data[last] & 0xff) * 0x9e3779b97f4a7c15L;
        }
        seed = mix(hash);
        turns = 0;
    }

    static long mix(long bits) {
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return bits ^ bits >>> 31;
    }

    static long option(int position) {
        int bits = optionSeed + (position + 1) * 0x9e3779b9;
        bits = (bits ^ bits >>> 16) * 0x85ebca6b;
        bits = (bits ^ bits >>> 13) * 0xc2b2ae35;
        return Integer.toUnsignedLong(bits ^ bits >>> 16);
    }

    static long wideOption(int position) {
        return option(position) << 32 | option(position + 1);
    }

    static void startOptions(byte[] data) {
        optionSeed = 0x811c9dc5;
        for (byte each : data) {
            optionSeed = (optionSeed ^ each & 0xff) * 0x01000193;
        }
    }
}
