package assay.bytecode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What Assay asks: a file in which names and values take turns, each ended by a NUL. */
public final class Request {
    private static final long STACK_BYTES = 256L << 20;

    private final List<String> words;

    private Request(Path file) throws IOException {
        words = List.of(new String(Files.readAllBytes(file), UTF_8).split("\0", -1));
    }

    /** Answers the request in the first file, in the second. A Problem is an answer too. */
    public static void serve(String[] files, BiConsumer<Request, Records> work)
            throws IOException, InterruptedException {
        Request request = new Request(Path.of(files[0]));
        Records[] answer = {null};
        // The analyses follow calls by recursion.
        Thread worker =
                new Thread(null, () -> answer[0] = request.answer(work), "reader", STACK_BYTES);
        worker.start();
        worker.join();
        if (answer[0] == null)
            System.exit(1);
        Files.write(Path.of(files[1]), answer[0].toString().getBytes(UTF_8));
    }

    public List<String> values(String name) {
        List<String> values = new ArrayList<>();
        for (int at = 0; at + 1 < words.size(); at += 2) {
            if (words.get(at).equals(name))
                values.add(words.get(at + 1));
        }
        return values;
    }

    public List<Path> paths(String name) {
        return values(name).stream().map(Path::of).toList();
    }

    private Records answer(BiConsumer<Request, Records> work) {
        Records out = new Records();
        try {
            work.accept(this, out);
        } catch (Problem problem) {
            out = new Records();
            problem.write(out);
        }
        return out;
    }
}
