package assay.interpreter;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Runs a candidate, and gathers what Tryout in engine/interpret/interpreter.h holds. */
final class Tryout {
    record Run(int input, int roll) {}

    record Order(List<Run> runs, long nanos, long nanosEach, int mostMishaps) {
        static Order read(Request from) throws IOException {
            return new Order(from.readList(each -> new Run(each.readInt(), each.readInt())),
                    from.readLong(), from.readLong(), from.readInt());
        }
    }

    private record Mishap(int run, int step, String report) {}

    private static final class Tally {
        int runs;
        int successes;
        long nanos;
        final List<Integer> succeededIn = new ArrayList<>();
    }

    private static final int RUNS_LISTED = 256;
    private static final int MOST_WRITTEN = 32;
    private static final int LONGEST_WRITTEN = 1 << 16;

    private final Machine machine;
    private final List<Tally> tallies = new ArrayList<>();
    private final BitSet edges = new BitSet();
    private final List<Integer> finders = new ArrayList<>();
    private final List<Mishap> mishaps = new ArrayList<>();
    private final Set<ByteBuffer> written = new LinkedHashSet<>();
    private int cleanRuns;
    private long nanos;

    Tryout(Machine machine) {
        this.machine = machine;
        machine.timeOptionalSteps();
        while (tallies.size() < machine.runs.length) {
            tallies.add(new Tally());
        }
    }

    void run(Order order, List<byte[]> inputs, Runner runner) {
        long spent = 0;
        for (int index = 0; index < order.runs().size() && spent <= order.nanos(); index++) {
            Run run = order.runs().get(index);
            String report = runner.run(
                    machine, index, inputs.get(run.input()), run.roll(), order.nanosEach());
            spent += runner.nanos;
            addTallies(report == null && index < RUNS_LISTED ? index : -1);
            if (report == null) {
                addClean(index, runner.nanos);
                continue;
            }
            mishaps.add(new Mishap(index, runner.progress.step(), report));
            if (mishaps.size() >= order.mostMishaps() || runner.isSpoilt()) {
                break;
            }
        }
    }

    private void addTallies(int listedRun) {
        for (int step = 0; step < tallies.size(); step++) {
            Tally tally = tallies.get(step);
            tally.runs += machine.runs[step];
            tally.successes += machine.successes[step];
            tally.nanos += machine.nanos[step];
            if (listedRun >= 0 && machine.successes[step] > 0) {
                tally.succeededIn.add(listedRun);
            }
        }
    }

    private void addClean(int index, long taken) {
        cleanRuns++;
        nanos += taken;
        boolean isFinder = false;
        for (int at = 0; at < Probes.touchedCount; at++) {
            isFinder |= !edges.get(Probes.touched[at]);
            edges.set(Probes.touched[at]);
        }
        if (isFinder) {
            finders.add(index);
        }
        for (Object result : machine.results) {
            Object kept =
                    result instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : result;
            if (kept instanceof byte[] bytes && bytes.length <= LONGEST_WRITTEN
                    && written.size() < MOST_WRITTEN) {
                written.add(ByteBuffer.wrap(bytes.clone()));
            }
        }
    }

    void writeTo(Reply reply) {
        reply.putInt(cleanRuns).putLong(nanos);
        reply.putAll(edges.stream().boxed().toList(), reply::putInt);
        reply.putAll(finders, reply::putInt);
        for (Tally tally : tallies) {
            reply.putInt(tally.runs).putInt(tally.successes).putLong(tally.nanos);
            reply.putAll(tally.succeededIn, reply::putInt);
        }
        reply.putAll(mishaps,
                each -> reply.putInt(each.run()).putInt(each.step()).putText(each.report()));
        reply.putAll(written, bytes -> reply.putBytes(bytes.array()));
    }
}
