package assay.audit;

import assay.audit.Regions.Handler;
import assay.audit.Regions.Region;
import assay.audit.Step.Argument;
import assay.audit.Step.Place;
import assay.audit.Step.Test;
import assay.bytecode.Instructions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Makes a tree of one run through a method's jumps. The arms of a test end where their paths meet
 * again, so code that they share before that is in each of them.
 */
final class Walk {
    private static final int NOWHERE = -1;

    /** A region that the walk is in, and the positions by which it has been left. */
    private record Open(Region region, TreeSet<Integer> exits, int closesBefore) {}

    private final Lift lift;
    private final Activation activation;
    private final Regions regions;
    private final boolean isEntry;
    private final Deque<Open> open = new ArrayDeque<>(); // the innermost first
    private Place place;

    Walk(Lift lift, Activation activation, Regions regions, boolean isEntry) {
        this.lift = lift;
        this.activation = activation;
        this.regions = regions;
        this.isEntry = isEntry;
    }

    List<Step> run() {
        return between(0, regions.end());
    }

    private List<Step> between(int from, int stop) {
        List<Step> steps = new ArrayList<>();
        int position = from;
        while (position != NOWHERE && position < stop) {
            place = activation.placeOf(regions.lineAt(position));
            if (!lift.mayGoOn(place))
                return steps;
            Region region = regionEntered(position);
            if (region == null)
                position = perform(position, stop, steps);
            else
                position = region.isLoop() ? loop(region, position, stop, steps)
                                           : attempt(region, position, stop, steps);
        }
        if (position != NOWHERE)
            arrive(position, steps);
        return steps;
    }

    private Region regionEntered(int position) {
        for (Region region : regions.all) {
            if (region.start() <= position && position < region.end()
                    && open.stream().noneMatch(each -> each.region == region))
                return region;
        }
        return null;
    }

    private void arrive(int position, List<Step> steps) {
        Open loop = loopLeftBy(position);
        if (loop != null) {
            loop.exits.add(position);
            steps.add(new Step.Exit(lift.newId("break"), place, false));
        } else if (!open.isEmpty() && position >= open.peek().region.end()
                && !open.peek().region.isLoop()) {
            open.peek().exits.add(position);
        }
    }

    private Open loopLeftBy(int position) {
        Open loop = open.stream().filter(each -> each.region.isLoop()).findFirst().orElse(null);
        return loop != null && position > loop.region.end() ? loop : null;
    }

    // Each of these gives the position to go on from.
    private int perform(int position, int stop, List<Step> steps) {
        AbstractInsnNode instruction = regions.at(position);
        if (instruction == null)
            return NOWHERE;
        activation.perform(instruction, place, steps);
        boolean returns = Instructions.isReturn(instruction.getOpcode());
        if (returns && !isEntry)
            return regions.end();
        List<Integer> next = regions.successors(position);
        if (next.isEmpty()) {
            lift.throwsItself |= !returns;
            steps.add(new Step.Exit(lift.newId(returns ? "return" : "throw"), place, true));
            return NOWHERE;
        }
        if (next.size() == 1)
            return next.get(0);
        Branch branch = new Branch(instruction.getOpcode(), activation.operandsOf(instruction));
        lift.tested.addAll(branch.operands());
        if (branch.isDecided())
            return next.get(branch.jumps() ? 0 : 1);
        int meeting = meetingOf(next, stop);
        steps.addAll(choose(branch.test(), next, meeting));
        return meeting < stop ? meeting : NOWHERE;
    }

    private int loop(Region region, int position, int stop, List<Step> steps) {
        Place head = place;
        open.push(new Open(region, new TreeSet<>(), lift.closes));
        List<Step> body = between(position, region.end());
        if (Lift.doesAnything(body))
            steps.add(new Step.Loop(lift.newId("loop"), head, body));
        List<Integer> exits = leave(head);
        int meeting = meetingOf(exits, stop);
        steps.addAll(choose(Test.SOMETIMES, exits, meeting));
        return meeting < stop ? meeting : NOWHERE;
    }

    private int attempt(Region region, int position, int stop, List<Step> steps) {
        Place head = place;
        open.push(new Open(region, new TreeSet<>(), lift.closes));
        Step.Attempt attempt = new Step.Attempt(
                lift.newId("try"), head, region.handlers(), between(position, region.end()));
        steps.add(attempt);
        List<Integer> exits = leave(head);

        List<Integer> handlers = region.handlers().stream().map(Handler::position).toList();
        List<Integer> starts = new ArrayList<>(handlers);
        starts.addAll(exits);
        int meeting = meetingOf(starts, stop);
        Test isCaught = new Test(
                "!=", List.of(Argument.of(Node.of(Node.Kind.RESULT, attempt.id())), Branch.ZERO));
        Place clause = activation.placeOf(region.handlers().get(0).line());
        steps.addAll(
                choice(clause, isCaught, aside(() -> choose(Test.SOMETIMES, handlers, meeting)),
                        choose(Test.SOMETIMES, exits, meeting)));
        return meeting < stop ? meeting : NOWHERE;
    }

    // A plan cannot say by which way a block was left, so any may follow. That matters only if
    // something was closed in it.
    private List<Integer> leave(Place head) {
        Open left = open.pop();
        if (left.exits.size() > 1 && lift.closes > left.closesBefore && !endAlike(left.exits))
            lift.misses("jump", head, "");
        return List.copyOf(left.exits);
    }

    // Whether nothing is called between them.
    private boolean endAlike(TreeSet<Integer> exits) {
        int position = exits.first();
        while (position < exits.last() && !(regions.at(position) instanceof MethodInsnNode)) {
            List<Integer> next = regions.successors(position);
            if (next.size() != 1)
                return next.isEmpty();
            position = next.get(0);
        }
        return position >= exits.last();
    }

    // `test` says whether the first arm is taken.
    private List<Step> choose(Test test, List<Integer> arms, int meeting) {
        if (arms.size() <= 1)
            return arms.isEmpty() ? List.of() : between(arms.get(0), meeting);
        Place here = place;
        List<Step> otherwise =
                aside(() -> choose(Test.SOMETIMES, arms.subList(1, arms.size()), meeting));
        place = here;
        return choice(here, test, aside(() -> between(arms.get(0), meeting)), otherwise);
    }

    // That one arm takes the rest of the input says nothing of the others, or of what follows.
    private List<Step> aside(Supplier<List<Step>> arm) {
        boolean wasDrained = lift.isDrained;
        List<Step> steps = arm.get();
        lift.isDrained = wasDrained;
        return steps;
    }

    private List<Step> choice(Place here, Test test, List<Step> then, List<Step> otherwise) {
        if (then.isEmpty() && otherwise.isEmpty())
            return List.of();
        // A plan's close is always guarded, so the test for null around one says nothing more.
        List<Step> ifThere = test.relation().equals("==") ? otherwise : then;
        if (then.size() + otherwise.size() == 1 && ifThere.size() == 1
                && ifThere.get(0) instanceof Step.Call call && call.closes()
                && test.sides().size() == 2 && test.sides().get(1).kind() == Node.Kind.NULL
                && test.sides().get(0).node() == call.arguments().get(0).node())
            return ifThere;
        return List.of(new Step.Choice(lift.newId("if"), here, test, then, otherwise));
    }

    // The first position that all paths from these get to, unless they end or leave their loop.
    private int meetingOf(List<Integer> starts, int stop) {
        TreeSet<Integer> front = new TreeSet<>(starts);
        while (true) {
            front.removeIf(position -> loopLeftBy(position) != null);
            if (front.isEmpty() || front.first() >= stop)
                return stop;
            if (front.size() == 1)
                return front.first();
            int position = front.pollFirst();
            front.addAll(regions.successors(position));
            AbstractInsnNode instruction = regions.at(position);
            if (!isEntry && instruction != null && Instructions.isReturn(instruction.getOpcode()))
                front.add(regions.end());
            for (Region region : regions.all) {
                if (region.start() == position)
                    region.handlers().forEach(handler -> front.add(handler.position()));
            }
        }
    }
}
