package assay.runner;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/**
 * A short run for the gates. It writes the file "probe.log" as runtime/probe.c does, and ends the
 * JVM when the time is up, counted from the first input.
 */
final class ProbeLog implements Observer {
    // The run is over before libFuzzer's own timeout can strike, and a kill would lose the input.
    private static final Duration LAST_INPUTS_TIME = Duration.ofSeconds(4);

    private final OutputStream file = new FileOutputStream("probe.log", true);
    private final StringBuilder lines = new StringBuilder();
    private final Watchdog watchdog;
    private final Duration time;
    private long executions;

    ProbeLog(Duration time, Watchdog.Action keepHang) throws IOException {
        this.time = time;
        watchdog = new Watchdog(report -> {
            write("H\n");
            keepHang.onHang(report);
            end();
        });
        write("S\n");
    }

    @Override
    public void beforeInput() {
        if (executions++ == 0)
            watchdog.allow(time.plus(LAST_INPUTS_TIME));
    }

    @Override
    public void first(int counter) throws ReflectiveOperationException {
        lines.append("E ").append(EdgeCounters.edgeInWords(counter)).append('\n');
        lines.append("F ").append(counter).append(' ').append(executions).append('\n');
    }

    @Override
    public void second(int counter) {
        lines.append("A ").append(counter).append('\n');
    }

    @Override
    public void afterInput() throws IOException, ReflectiveOperationException {
        if (lines.length() > 0) {
            write(lines.toString());
            lines.setLength(0);
        }
        if (watchdog.nanosecondsSpent() > time.toNanos())
            end();
    }

    private void write(String text) throws IOException {
        file.write(text.getBytes(StandardCharsets.US_ASCII));
    }

    private void end() throws ReflectiveOperationException {
        // Or libFuzzer would report that the harness exited.
        Class.forName("com.code_intelligence.jazzer.runtime.FuzzTargetRunnerNatives")
                .getMethod("temporarilyDisableLibfuzzerExitHook")
                .invoke(null);
        Reports.ERRORS.println("stat::number_of_executed_units: " + executions);
        Runtime.getRuntime().halt(0);
    }
}
