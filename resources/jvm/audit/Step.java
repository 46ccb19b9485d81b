package assay.audit;

import assay.bytecode.Instructions;
import assay.bytecode.Records;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.tree.MethodInsnNode;

/** A step of the plan, as model/plan/step.h has them. */
interface Step {
    record Place(String file, int line) {}

    /** A value as it was known when a step took it. */
    record Argument(Node node, Node.Kind kind, String text, String slice) {
        static Argument of(Node value) {
            Node settled = value.settled();
            return new Argument(settled, settled.kind, settled.text, settled.slice);
        }

        List<Object> fields() {
            return Arrays.asList(kind, text, slice);
        }
    }

    /** A comparison as the plan spells one, or `sometimes`. */
    record Test(String relation, List<Argument> sides) {
        static final Test SOMETIMES = new Test("sometimes", List.of());
    }

    void write(Records out);

    static void write(List<Step> steps, Records out) {
        steps.forEach(step -> step.write(out));
        out.write("end");
    }

    record Call(String id, Place place, MethodInsnNode callee, List<Argument> arguments,
            String binds, boolean closes) implements Step {
        /** Also by what a later step puts in, as on the next turn of a loop. */
        boolean isFed() {
            return arguments.stream().anyMatch(each -> each.node.slice != null);
        }

        @Override
        public void write(Records out) {
            out.write("call", id, place.file, place.line, Instructions.linkName(callee), binds,
                    closes, arguments.stream().anyMatch(each -> each.node.isDrained),
                    arguments.stream().map(Argument::fields).toList());
        }
    }

    record Choice(String id, Place place, Test test, List<Step> then, List<Step> otherwise)
            implements Step {
        @Override
        public void write(Records out) {
            out.write("choice", id, place.file, place.line, test.relation,
                    test.sides.stream().map(Argument::fields).toList());
            Step.write(then, out);
            Step.write(otherwise, out);
        }
    }

    record Loop(String id, Place place, List<Step> body) implements Step {
        @Override
        public void write(Records out) {
            out.write("loop", id, place.file, place.line);
            Step.write(body, out);
        }
    }

    record Attempt(String id, Place place, List<Regions.Handler> handlers, List<Step> body)
            implements Step {
        @Override
        public void write(Records out) {
            List<Object> catches = new ArrayList<>();
            for (Regions.Handler handler : handlers) {
                for (String type : handler.types())
                    catches.addAll(
                            List.of(type.replace('/', '.'), handler.line(), handler.isSelective()));
            }
            out.write("attempt", id, place.file, place.line, catches);
            Step.write(body, out);
        }
    }

    record Exit(String id, Place place, boolean endsHarness) implements Step {
        @Override
        public void write(Records out) {
            out.write("exit", id, place.file, place.line, endsHarness ? "harness" : "loop");
        }
    }
}
