package assay.audit;

import assay.audit.Node.Kind;
import assay.audit.Step.Argument;
import assay.audit.Step.Place;
import assay.bytecode.Hierarchy;
import assay.bytecode.Instructions;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a call comes to: the steps of a helper, a slice of the input, or a step of its own. */
final class Calls {
    /** `operands` has the object too, and `variable` may be null. */
    record Site(
            MethodInsnNode call, List<Node> operands, Node result, String variable, Place place) {}

    private static final int MOST_PARAMETERS = 255;
    private static final Map<Integer, Integer> OPCODES = // by the tag of a handle
            Map.of(Opcodes.H_INVOKESTATIC, Opcodes.INVOKESTATIC, Opcodes.H_INVOKESPECIAL,
                    Opcodes.INVOKESPECIAL, Opcodes.H_NEWINVOKESPECIAL, Opcodes.INVOKESPECIAL);
    private static final Set<String> REFLECTION = Set.of("java/lang/reflect/Method.invoke",
            "java/lang/reflect/Constructor.newInstance", "java/lang/invoke/MethodHandle.invoke",
            "java/lang/invoke/MethodHandle.invokeExact", Harness.JAZZER + "api/Autofuzz.autofuzz",
            Harness.JAZZER + "api/Jazzer.autofuzz");

    final List<Step.Call> made = new ArrayList<>();

    private final Lift lift;
    private final Harness harness;
    private final Provider provider;
    private final Map<String, Node> namedFiles = new HashMap<>();

    Calls(Lift lift) {
        this.lift = lift;
        harness = lift.harness;
        provider = new Provider(lift);
    }

    static boolean isClose(MethodInsnNode call) {
        return call.name.equals("close") && call.desc.equals("()V")
                && call.getOpcode() != Opcodes.INVOKESTATIC;
    }

    void make(Site site, List<Step> steps) {
        MethodInsnNode call = site.call;
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        Node object = isStatic ? new Node() : site.operands.get(0).settled();
        if (REFLECTION.contains(call.owner + "." + call.name))
            lift.misses("reflection", site.place, "");
        Method named = harness.hierarchy.resolve(call);
        boolean isVirtual = !isStatic && call.getOpcode() != Opcodes.INVOKESPECIAL;
        Method target = isVirtual && object.kind == Kind.OWN
                ? harness.hierarchy.resolve(object.text, call.name + call.desc)
                : named;

        if (call.owner.equals(Provider.CLASS)) {
            provider.take(site);
        } else if (target != null && harness.isOwn(target.owner.name)
                && !target.is(Opcodes.ACC_NATIVE)) {
            lift.initialise(target.owner.name);
            steps.addAll(lift.inline(target, site.operands, site.result, site.place));
        } else if (object.kind == Kind.LAMBDA
                && (named == null || named.is(Opcodes.ACC_ABSTRACT))) {
            runLambda(object, site.operands.subList(1, site.operands.size()), site, steps);
        } else {
            if (!isPlumbing(call))
                callOut(site, steps);
            mix(site);
            site.operands.forEach(operand -> callBack(operand, site, steps));
        }
    }

    private static boolean isPlumbing(MethodInsnNode call) {
        return call.owner.startsWith("[") || call.owner.startsWith(Harness.JAZZER)
                || call.owner.startsWith("org/junit/") || call.owner.startsWith("kotlin/jvm/")
                || (call.owner.equals(Hierarchy.OBJECT) && call.name.equals("<init>"));
    }

    // What an outside call is given may get into its result, and into any object that it is given.
    private void mix(Site site) {
        Node inside = new Node();
        inside.flowsInto(site.result);
        Type[] types = Type.getArgumentTypes(site.call.desc);
        int first = site.operands.size() - types.length;
        boolean opensFiles = site.call.owner.startsWith("java/io/File")
                || site.call.owner.startsWith("java/nio/file/");
        for (int at = 0; at < site.operands.size(); ++at) {
            Node operand = site.operands.get(at);
            operand.flowsInto(inside);
            Node settled = operand.settled();
            if (settled.kind == Kind.TEXT && (opensFiles || namedFiles.containsKey(settled.text))) {
                Node file = namedFiles.computeIfAbsent(settled.text, name -> new Node());
                file.flowsInto(operand);
                inside.flowsInto(file);
            } else if ((at < first || types[at - first].getSort() >= Type.ARRAY)
                    && !isImmutable(settled)) {
                inside.flowsInto(operand);
            }
        }
        // What is written to a stream gets into what the stream was made of.
        Node made = site.call.name.equals("<init>") ? site.operands.get(0) : site.result;
        made.flowsInto(inside);
    }

    private static boolean isImmutable(Node value) {
        return value.kind == Kind.TEXT || value.kind == Kind.NULL || value.kind == Kind.CONSTANT;
    }

    private void callOut(Site site, List<Step> steps) {
        MethodInsnNode call = site.call;
        boolean constructs = call.name.equals("<init>");
        int firstArgument = call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1;
        if (mayTakeOver(call))
            site.operands.subList(firstArgument, site.operands.size()).forEach(Node::keep);
        List<Argument> arguments =
                site.operands.stream().skip(constructs ? 1 : 0).map(Argument::of).toList();

        String id = lift.newId(constructs ? "new_" + simpleName(call.owner) : call.name);
        Type result = constructs ? Type.getObjectType(call.owner) : Type.getReturnType(call.desc);
        Node value = constructs ? site.operands.get(0) : site.result;
        if (result.getSort() >= Type.ARRAY && value.kind == Kind.OPAQUE) {
            String type = simpleName(result.getClassName().replace("[]", "s"));
            lift.declareResource(value,
                    site.variable != null
                            ? site.variable
                            : Character.toLowerCase(type.charAt(0)) + type.substring(1));
        } else if (result.getSort() < Type.ARRAY) {
            value.become(Kind.RESULT, id);
        }
        boolean closes = isClose(call) && arguments.get(0).kind() == Kind.RESOURCE;
        if (closes) {
            arguments.get(0).node().isClosed = true;
            ++lift.closes;
        } else if (isClose(call)) {
            site.operands.get(0).keep(); // one of several
        }
        Step.Call step = new Step.Call(id, site.place, call, arguments,
                value.kind == Kind.RESOURCE ? value.text : "", closes);
        made.add(step);
        steps.add(step);
    }

    // A wrapper closes what it wraps, and a collection may be closed item by item.
    private boolean mayTakeOver(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        return call.name.equals("<init>") || call.name.matches("(?i).*close.*|set.*|with.*")
                || harness.isJdk(call.owner)
                || (result.getSort() == Type.OBJECT
                        && harness.hierarchy.isSubtype(
                                result.getInternalName(), "java/lang/AutoCloseable"));
    }

    private static String simpleName(String name) {
        String[] parts = name.split("[./$]");
        return parts.length == 0 ? "object" : parts[parts.length - 1];
    }

    // Code of the harness's that an outside call is given may run, with anything that call has.
    private void callBack(Node operand, Site site, List<Step> steps) {
        for (Node given : operand.candidates()) {
            boolean isUnderConstruction =
                    site.call.name.equals("<init>") && operand == site.operands.get(0);
            if ((given.kind != Kind.LAMBDA && given.kind != Kind.OWN) || given.wasCalledBack
                    || isUnderConstruction)
                continue;
            given.wasCalledBack = true;
            Node shown = new Node();
            site.operands.forEach(each -> each.flowsInto(shown));
            List<Node> arguments = Collections.nCopies(MOST_PARAMETERS, shown);
            Site back = new Site(site.call, site.operands, new Node(), null, site.place);
            back.result.flowsInto(given);
            List<Step> body = new ArrayList<>();
            if (given.kind == Kind.LAMBDA)
                runLambda(given, arguments, back, body);
            for (Method method :
                    given.kind == Kind.OWN ? callbacksOf(given.text) : List.<Method>of()) {
                List<Node> all = new ArrayList<>(List.of(given));
                all.addAll(arguments);
                body.addAll(lift.inline(method, all, back.result, site.place));
            }
            if (Lift.doesAnything(body)) {
                lift.guesses("callback", site.place, site.call.name);
                steps.add(new Step.Choice(
                        lift.newId("callback"), site.place, Step.Test.SOMETIMES, body, List.of()));
            }
        }
    }

    // Where a supertype is missing, any public method may override one of its.
    private List<Method> callbacksOf(String name) {
        Hierarchy hierarchy = harness.hierarchy;
        JavaClass own = hierarchy.find(name);
        boolean isBlind =
                hierarchy.supertypes(name).stream().anyMatch(base -> hierarchy.find(base) == null);
        List<Method> methods = new ArrayList<>();
        for (Method method : own.methods()) {
            boolean overrides = hierarchy.overridden(method).stream().anyMatch(
                    base -> !harness.isOwn(base.owner.name));
            if (method.hasCode() && !method.node.name.equals("close") && !Harness.isEntry(method)
                    && (overrides
                            || (isBlind && method.isVirtual() && method.is(Opcodes.ACC_PUBLIC))))
                methods.add(method);
        }
        return methods;
    }

    private void runLambda(Node lambda, List<Node> arguments, Site site, List<Step> steps) {
        Handle body = lambda.lambda;
        MethodInsnNode call =
                new MethodInsnNode(OPCODES.getOrDefault(body.getTag(), Opcodes.INVOKEVIRTUAL),
                        body.getOwner(), body.getName(), body.getDesc());
        List<Node> operands = new ArrayList<>(lambda.members);
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            operands.add(new Node());
            site.result.include(operands.get(0));
        }
        operands.addAll(arguments);
        int count = Instructions.operandCount(call);
        if (operands.size() >= count)
            make(new Site(call, operands.subList(0, count), site.result, site.variable, site.place),
                    steps);
    }
}
