package assay.interpreter;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A short campaign, guided by edges and how often each is taken. The search gives a plan about as
 * long as Jazzer takes to start, so this runs in the JVM that is warm already.
 */
final class Campaign {
    record Order(List<byte[]> dictionary, long seed, long nanos, long nanosEach,
            long mostExecutions, int longest) {
        static Order read(Request from) throws IOException {
            return new Order(from.readList(Request::readBytes), from.readLong(), from.readLong(),
                    from.readLong(), from.readLong(), from.readInt());
        }
    }

    private record Crash(String report, byte[] input) {}

    private static final int MOST_CRASHES = 8;
    private static final int MUTANTS_IN_A_ROW = 8;

    private final Subject subject;
    private final Order order;
    private final Runner runner;
    private final byte[] seen = new byte[Probes.counts.length]; // a bit for each power of two
    private final List<byte[]> corpus = new ArrayList<>();
    private final List<Long> costs = new ArrayList<>();
    private final List<byte[]> added = new ArrayList<>();
    private final Map<String, Crash> crashes = new LinkedHashMap<>();
    private long executions;
    private long deadline;

    Campaign(Subject subject, Order order, Runner runner) {
        this.subject = subject;
        this.order = order;
        this.runner = runner;
    }

    void run(List<byte[]> given) {
        deadline = System.nanoTime() + order.nanos();
        for (int at = 0; at < given.size() && !isOver(); at++) {
            execute(given.get(at));
        }
        if (corpus.isEmpty()) {
            corpus.add(new byte[0]);
            costs.add(0L);
        }
        SplittableRandom random = new SplittableRandom(order.seed());
        int longest = Math.min(order.longest(), Progress.LONGEST_INPUT);
        Mutator mutator = new Mutator(random, order.dictionary(), corpus, longest);
        while (!isOver()) {
            byte[] parent = choose(random);
            for (int left = MUTANTS_IN_A_ROW; left > 0 && !isOver(); left--) {
                byte[] mutant = mutator.mutate(parent);
                if (execute(mutant)) {
                    added.add(mutant);
                    parent = mutant;
                }
            }
        }
    }

    private boolean isOver() {
        return System.nanoTime() - deadline >= 0 || runner.isSpoilt()
                || (order.mostExecutions() > 0 && executions >= order.mostExecutions());
    }

    // Late inputs are likelier, and of two the cheaper wins.
    private byte[] choose(SplittableRandom random) {
        int one = Math.max(random.nextInt(corpus.size()), random.nextInt(corpus.size()));
        int other = random.nextInt(corpus.size());
        return corpus.get(costs.get(one) <= 2 * costs.get(other) ? one : other);
    }

    /** Whether it has joined the corpus. */
    private boolean execute(byte[] input) {
        executions++;
        String report = runner.run(subject, 0, input, 0, order.nanosEach());
        if (report != null) {
            if (crashes.size() < MOST_CRASHES) {
                crashes.putIfAbsent(siteOf(report), new Crash(report, input));
            }
            return false;
        }
        boolean isNew = false;
        long cost = input.length; // in edges taken, which unlike time a seed repeats
        for (int at = 0; at < Probes.touchedCount; at++) {
            int edge = Probes.touched[at];
            int count = Math.max(1, Probes.counts[edge]);
            int bucket = Integer.highestOneBit(Math.min(count, 128));
            isNew |= (seen[edge] & bucket) == 0;
            seen[edge] |= (byte) bucket;
            cost += count;
        }
        if (isNew) {
            corpus.add(input);
            costs.add(cost);
        }
        return isNew;
    }

    private static String siteOf(String report) {
        return report.lines().filter(line -> line.startsWith("\tat ")).findFirst().orElse("");
    }

    void writeTo(Reply reply, List<Instrumenter.Edge> names) {
        List<Instrumenter.Edge> covered = new ArrayList<>();
        for (int edge = 0; edge < seen.length; edge++) {
            if (seen[edge] != 0) {
                covered.add(names.get(edge));
            }
        }
        reply.putLong(executions);
        reply.putAll(covered, edge -> reply.putInt(edge.method()).putInt(edge.index()));
        reply.putAll(added, reply::putBytes);
        reply.putAll(
                crashes.values(), crash -> reply.putText(crash.report()).putBytes(crash.input()));
    }
}
