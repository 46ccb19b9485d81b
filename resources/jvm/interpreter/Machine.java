package assay.interpreter;

import assay.interpreter.Routine.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Runs a routine's statements, and tallies what each step did in the latest run. */
final class Machine implements Subject {
    private enum Flow { ON, BREAK, RETURN }

    private interface Action {
        Flow run(Object[] locals) throws Throwable;
    }

    final int[] runs;
    final int[] successes;
    final long[] nanos;
    final List<Object> results = new ArrayList<>();

    private final Linker linker;
    private final Terms terms;
    private final Progress progress;
    private final int localCount;
    private final int tapped;
    private final Action body;
    private boolean isTimed;
    private int roll;

    /** The results of the tapped step are kept. It is negative for none. */
    Machine(Routine routine, int tapped, Linker linker, Progress progress)
            throws ReflectiveOperationException {
        this.linker = linker;
        this.terms = new Terms(linker);
        this.progress = progress;
        this.tapped = tapped;
        localCount = routine.localCount();
        runs = new int[routine.stepCount()];
        successes = new int[routine.stepCount()];
        nanos = new long[routine.stepCount()];
        body = compile(routine.body());
    }

    void timeOptionalSteps() {
        isTimed = true;
    }

    @Override
    public void run(byte[] input, int roll) throws Throwable {
        this.roll = roll;
        Arrays.fill(runs, 0);
        Arrays.fill(successes, 0);
        Arrays.fill(nanos, 0);
        results.clear();
        Object[] locals = new Object[localCount];
        locals[0] = input;
        body.run(locals);
    }

    private Action compile(List<Statement> block) throws ReflectiveOperationException {
        Action[] actions = new Action[block.size()];
        for (int at = 0; at < actions.length; at++) {
            actions[at] = compile(block.get(at));
        }
        return locals -> {
            for (Action action : actions) {
                Flow flow = action.run(locals);
                if (flow != Flow.ON) {
                    return flow;
                }
            }
            return Flow.ON;
        };
    }

    private Action compile(Statement statement) throws ReflectiveOperationException {
        Terms.Code value = terms.compile(statement.value());
        Action inner = compile(statement.body());
        Action otherwise = compile(statement.otherwise());
        int step = statement.step();
        return switch (statement.act()) {
            case DO, SET -> step < 0 ? plain(statement, value) : call(statement, value);
            case IF ->
                statement.isOptional() ? branch(value, timed(step, inner), otherwise)
                                       : tallied(step, branch(value, inner, otherwise));
            case LOOP -> tallied(step, loop(statement.local(), value, inner));
            case TRY -> tallied(step, attempt(statement.catches(), inner, otherwise));
            case CLOSING -> closing(statement, inner);
            case FINALLY -> finishing(inner, value);
            case BREAK -> tallied(step, locals -> Flow.BREAK);
            case RETURN -> tallied(step, locals -> Flow.RETURN);
        };
    }

    private Action plain(Statement statement, Terms.Code value) {
        int local = statement.local();
        String helper = statement.value().text();
        boolean startsDraws = helper.equals("startDraws");
        boolean startsOptions = helper.equals("startOptions");
        return locals -> {
            Object result = value.evaluate(locals);
            if (local >= 0) {
                locals[local] = result;
            } else if (startsDraws) {
                Helpers.seed ^= Helpers.mix(Integer.toUnsignedLong(roll)); // 0 for roll 0
            } else if (startsOptions) {
                Helpers.optionSeed ^= (int) Helpers.mix(Integer.toUnsignedLong(roll));
            }
            return Flow.ON;
        };
    }

    private static Predicate<Object> testFor(String failure) {
        Predicate<Object> isNumber =
                result -> result instanceof Number || result instanceof Boolean;
        return switch (failure) {
            case "null" -> result -> result == null;
            case "negative" -> isNumber.and(result -> Terms.number(result).longValue() < 0);
            case "zero" -> isNumber.and(result -> Terms.number(result).longValue() == 0);
            case "nonzero" -> isNumber.and(result -> Terms.number(result).longValue() != 0);
            default -> result -> false;
        };
    }

    private Action call(Statement statement, Terms.Code value) {
        int step = statement.step();
        int local = statement.local();
        Predicate<Object> failed = testFor(statement.failure());
        return locals -> {
            runs[step]++;
            progress.enter(step);
            Object result = value.evaluate(locals);
            successes[step] += failed.test(result) ? 0 : 1;
            if (local >= 0) {
                locals[local] = result;
            }
            if (step == tapped) {
                results.add(result);
            }
            return Flow.ON;
        };
    }

    private Action tallied(int step, Action action) {
        if (step < 0) {
            return action;
        }
        return locals -> {
            runs[step]++;
            successes[step]++;
            return action.run(locals);
        };
    }

    private Action timed(int step, Action action) {
        return tallied(step, locals -> {
            long start = isTimed ? Watchdog.ownNanos() : 0;
            try {
                return action.run(locals);
            } finally {
                nanos[step] += isTimed ? Watchdog.ownNanos() - start : 0;
            }
        });
    }

    private static Action branch(Terms.Code test, Action then, Action otherwise) {
        return locals -> ((Boolean) test.evaluate(locals) ? then : otherwise).run(locals);
    }

    private static Action loop(int counter, Terms.Code test, Action inner) {
        return locals -> {
            Flow flow = Flow.ON;
            for (int turn = 0; flow == Flow.ON; turn++) {
                if (Probes.stopping) {
                    throw new Probes.Stopped();
                }
                locals[counter] = turn;
                flow = (Boolean) test.evaluate(locals) ? inner.run(locals) : Flow.BREAK;
            }
            return flow == Flow.BREAK ? Flow.ON : flow;
        };
    }

    private Action attempt(List<String> catches, Action inner, Action handler)
            throws ClassNotFoundException {
        List<Class<?>> types = new ArrayList<>();
        for (String name : catches) {
            types.add(linker.type(name));
        }
        return locals -> {
            try {
                return inner.run(locals);
            } catch (Throwable thrown) {
                for (Class<?> type : types) {
                    if (type.isInstance(thrown) && !Probes.stopping) {
                        return handler.run(locals);
                    }
                }
                throw thrown;
            }
        };
    }

    @SuppressWarnings("try")
    private Action closing(Statement statement, Action inner) {
        int step = statement.step();
        int local = statement.local();
        return locals -> {
            AutoCloseable object = (AutoCloseable) locals[local];
            int[] struck = {-1}; // the step whose exception wins over any from close()
            try (AutoCloseable closer = object == null ? null : () -> close(object, step)) {
                try {
                    return inner.run(locals);
                } catch (Throwable thrown) {
                    struck[0] = progress.step();
                    throw thrown;
                }
            } finally {
                if (struck[0] >= 0) {
                    progress.enter(struck[0]);
                }
            }
        };
    }

    private void close(AutoCloseable object, int step) throws Exception {
        runs[step]++;
        progress.enter(step);
        object.close();
        successes[step]++;
    }

    private static Action finishing(Action inner, Terms.Code last) {
        return locals -> {
            try {
                return inner.run(locals);
            } finally {
                last.evaluate(locals);
            }
        };
    }
}
