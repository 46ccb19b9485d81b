package assay.trial;

import assay.runner.Reports;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * {@code Control HARNESS MARK_BYTES MILLISECONDS [SITE:STRENGTH...]} is the JVM's twin of
 * resources/runtime/control.c, and reads and writes the same files. With no mutants it traces the
 * inputs. With some it tries each on the inputs that reached its site.
 *
 * <p>An input may end the JVM. So the worst is recorded before each is run, and the launcher starts
 * another JVM, which goes on from there, until the file {@code finished} appears.
 */
public final class Control {
    private static final Duration LONGEST_CLEAN_RUN = Duration.ofSeconds(10);
    private static final Duration LONGEST_MUTANT_RUN = Duration.ofSeconds(1);
    private static final Path FATES = Path.of("fates");

    private final List<byte[]> inputs = Inputs.read();
    private final TimedHarness harness;
    private final Marks marks;
    private final Duration budget;

    private Control(String harnessClass, int markBytes, Duration budget) throws Throwable {
        Sites.prepare(markBytes);
        harness = new TimedHarness(harnessClass);
        marks = new Marks(inputs.size() + 1, markBytes);
        this.budget = budget;
    }

    public static void main(String[] arguments) throws Throwable {
        Control control = new Control(arguments[0], Integer.parseInt(arguments[1]),
                Duration.ofMillis(Long.parseLong(arguments[2])));
        List<String> mutants = List.of(arguments).subList(3, arguments.length);
        Files.writeString(Path.of("started"), "");
        if (mutants.isEmpty())
            control.trace();
        if (mutants.isEmpty() || control.tryAll(mutants))
            Files.writeString(Path.of("finished"), "");
        Runtime.getRuntime().halt(0); // the library may have left threads
    }

    /**
     * No defect can show in what runs only once, such as a static initialiser. So an input's own
     * row is of its second run, and what first runs reach goes in a last row that is no input's.
     */
    private void trace() {
        Duration end = harness.processorTime().plus(budget);
        for (int row = 0; row < inputs.size() && harness.processorTime().compareTo(end) < 0;
                row++) {
            if (marks.state(row) != Marks.State.NOT_RUN)
                continue;
            marks.setState(row, Marks.State.FAULTED);
            boolean isClean = runsCleanly(row);
            marks.add(inputs.size(), Sites.takeMarks());
            if (isClean && runsCleanly(row))
                marks.setState(row, Marks.State.CLEAN);
            marks.add(row, Sites.takeMarks());
        }
    }

    /** False if a mutant left the library in a state that would mislead the next. */
    private boolean tryAll(List<String> mutants) throws IOException {
        List<String> fates = Files.readAllLines(FATES);
        for (String mutant : mutants.subList(fates.size(), mutants.size())) {
            String[] parts = mutant.split(":");
            int site = Integer.parseInt(parts[0]);
            fates.add("H 0 0");
            Files.write(FATES, fates);
            Attempt attempt = attempt(site, Integer.parseInt(parts[1]));
            fates.set(fates.size() - 1, attempt.fate());
            Files.write(FATES, fates);
            if (attempt.escaped == null)
                continue;
            Files.write(Path.of("log-" + (fates.size() - 1)),
                    Reports.ofException(attempt.escaped).getBytes(StandardCharsets.UTF_8));
            if (!runsCleanly(attempt.lastRow))
                return false;
        }
        return true;
    }

    private static final class Attempt {
        int reaching;
        int run;
        int lastRow;
        Throwable escaped;

        String fate() {
            char letter = escaped != null ? 'K' : run > 0 || reaching == 0 ? 'S' : 'B';
            return letter + " " + run + " " + reaching;
        }
    }

    /** A clean run comes first: it loads the classes, and shows that a fault is the defect's. */
    private Attempt attempt(int site, int strength) {
        Attempt attempt = new Attempt();
        Duration spent = Duration.ZERO;
        for (int row = 0; row < inputs.size(); row++) {
            if (marks.state(row) != Marks.State.CLEAN || !marks.has(row, site))
                continue;
            attempt.reaching++;
            if (attempt.escaped != null || spent.compareTo(budget) > 0 || !runsCleanly(row))
                continue;
            Duration start = harness.processorTime();
            Sites.switchOn(site, strength);
            Optional<Throwable> escaped = harness.run(inputs.get(row), LONGEST_MUTANT_RUN);
            Sites.switchOff();
            spent = spent.plus(harness.processorTime().minus(start).multipliedBy(2));
            attempt.run++;
            attempt.lastRow = row;
            attempt.escaped = escaped.orElse(null);
        }
        return attempt;
    }

    private boolean runsCleanly(int row) {
        return harness.run(inputs.get(row), LONGEST_CLEAN_RUN).isEmpty();
    }
}
