package assay.audit;

import assay.audit.Node.Kind;
import assay.audit.Step.Place;
import assay.bytecode.Instructions;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The plan of one entry point, with its set-up and the helpers that it calls. */
final class Lift {
    private static final int MOST_INSTRUCTIONS = 200_000;
    private static final int MOST_CALLS = 4_000;
    private static final int DEEPEST_HELPER = 12;

    private record Note(String kind, Place place, String what, String subject) {}

    final Harness harness;
    final Calls calls;
    final List<Node> tested = new ArrayList<>(); // or put where code that is not read may find it
    int closes;
    boolean throwsItself;
    boolean isDrained;

    private final Method entry;
    private final Records declarations = new Records();
    private final List<Node> resources = new ArrayList<>();
    private final Set<Note> notes = new LinkedHashSet<>();
    private final Map<String, Node> fields = new HashMap<>();
    private final Set<String> initialised = new HashSet<>();
    private final Deque<Method> active = new ArrayDeque<>();
    private final List<Step> setUp = new ArrayList<>();
    private final List<Step> body;
    private int instructions;

    Lift(Harness harness, Method entry) {
        this.harness = harness;
        this.entry = entry;
        calls = new Calls(this);
        Node test = Node.of(Kind.OWN, entry.owner.name);
        initialise(entry.owner.name);
        for (Method method : harness.setUpOf(entry)) {
            List<Step> steps = inline(method, method.isStatic() ? List.of() : List.of(test),
                    new Node(), placeOfEntry());
            setUp.addAll(steps);
        }
        List<Node> arguments = new ArrayList<>(entry.isStatic() ? List.of() : List.of(test));
        for (Type type : entry.parameters()) {
            Node input = new Node();
            declareSlice(
                    input, "data", type, arguments.size() == (entry.isStatic() ? 0 : 1), "256");
            arguments.add(input);
        }
        body = new ArrayList<>(inline(entry, arguments, new Node(), placeOfEntry()));
        if (!body.isEmpty() && body.get(body.size() - 1) instanceof Step.Exit)
            body.remove(body.size() - 1);
    }

    static boolean doesAnything(List<Step> steps) {
        return steps.stream().anyMatch(step
                -> step instanceof Step.Choice choice
                        ? doesAnything(choice.then()) || doesAnything(choice.otherwise())
                        : !(step instanceof Step.Exit exit) || exit.endsHarness());
    }

    List<Step> inline(Method method, List<Node> arguments, Node result, Place caller) {
        boolean recurses = active.contains(method) || active.size() == DEEPEST_HELPER;
        try {
            if (!recurses && method.hasCode()) {
                Activation activation =
                        new Activation(this, method, new Operands(method), arguments, result);
                active.push(method);
                List<Step> steps = new Walk(
                        this, activation, new Regions(method, harness::mayReport), method == entry)
                                           .run();
                active.pop();
                activation.finish();
                return steps;
            }
            misses(recurses ? "recursion" : "dispatch", caller, method.node.name);
        } catch (AnalyzerException unverifiable) {
            misses("code", caller, method.node.name);
        }
        arguments.forEach(argument -> argument.flowsInto(result));
        arguments.forEach(Node::keep);
        tested.addAll(arguments);
        return List.of();
    }

    /** Runs the static initialisers of one of the harness's classes, the first time. */
    void initialise(String name) {
        for (String base : harness.hierarchy.supertypes(name)) {
            Method initialiser = harness.isOwn(base) && initialised.add(base)
                    ? harness.hierarchy.find(base).method("<clinit>()V")
                    : null;
            if (initialiser != null) {
                List<Step> steps = inline(initialiser, List.of(), new Node(), placeOfEntry());
                setUp.addAll(steps);
            }
        }
    }

    Node field(FieldInsnNode access) {
        // By name alone, since a subclass's code names an inherited field as its own.
        return fields.computeIfAbsent(access.name + access.desc, key -> new Node());
    }

    boolean mayGoOn(Place place) {
        if (instructions >= 0
                && (++instructions > MOST_INSTRUCTIONS || calls.made.size() > MOST_CALLS)) {
            misses("size", place, "");
            instructions = -1;
        }
        return instructions >= 0;
    }

    String newId(String wanted) {
        return harness.newId(wanted);
    }

    void declareResource(Node value, String name) {
        resources.add(value.become(Kind.RESOURCE, newId(name)));
    }

    String declareBuffer(String type, String size) {
        String id = newId("buffer");
        declarations.write("scratch", id, size, type);
        return id;
    }

    void declareSlice(Node value, String name, Type type, boolean takesRest, String limit) {
        String kind = switch (type.getSort()) {
            case Type.BOOLEAN, Type.BYTE -> "u8";
            case Type.CHAR, Type.SHORT -> "u16le";
            case Type.INT, Type.FLOAT -> "u32le";
            case Type.LONG, Type.DOUBLE -> "u64le";
            default -> type.getClassName().equals("java.lang.String") ? "cstring" : "bytes";
        };
        value.become(Kind.INPUT, newId(name)).feed(value.text);
        declarations.write("slice", value.text, kind, takesRest, limit);
    }

    /** Notes what makes the fidelity low. */
    void misses(String what, Place place, String subject) {
        notes.add(new Note("unread", place, what, subject));
    }

    void guesses(String what, Place place, String subject) {
        notes.add(new Note("guess", place, what, subject));
    }

    void write(Records out) {
        Place place = placeOfEntry();
        out.write("entry", place.file(), place.line(), arrival());
        out.append(declarations);
        for (Node resource : resources) {
            if (resource.isKept || (resource.isClosed && throwsItself))
                out.write("handed_on", resource.text);
        }
        notes.forEach(note
                -> out.write(
                        note.kind, note.place.file(), note.place.line(), note.what, note.subject));
        setUp.forEach(step -> step.write(out));
        Step.write(body, out);
    }

    private String arrival() {
        List<Step.Call> fed = calls.made.stream().filter(Step.Call::isFed).toList();
        if (fed.stream().anyMatch(call -> !harness.isJdk(call.callee().owner)))
            return "arrives";
        // The JDK may be what is tested, or may hand the input on by a socket or a service.
        boolean isUsed = fed.stream().anyMatch(call -> !harness.onlyConverts(call.callee().owner));
        return isUsed || tested.stream().anyMatch(value -> value.slice != null) ? "doubtful"
                                                                                : "never";
    }

    private Place placeOfEntry() {
        int line = Arrays.stream(Instructions.linesOf(entry.node))
                           .filter(each -> each > 0)
                           .min()
                           .orElse(0);
        return new Place(entry.owner.sourceFile(), line);
    }
}
