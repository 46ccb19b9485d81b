package assay.api;

import assay.api.Obstacles.Obstacle;
import assay.api.Sources.Declaration;
import assay.bytecode.Hierarchy;
import assay.bytecode.JavaClass;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.SourceVersion;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/**
 * Writes the functions and constants that a caller can use, each followed by what is known of it.
 */
final class ApiWriter {
    private static final int CONSTANT = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;

    private final Code code;
    private final Hierarchy hierarchy;
    private final CallGraph graph;
    private final Members members;
    private final Sources sources;
    private final Exports exports;
    private final Records out;
    private final Effects effects;
    private final Results results;
    private final MissingClasses missing;
    private final Obstacles obstacles;
    private final TypeTable types;
    private final ParameterFacts parameterFacts;
    private final ExceptionFacts exceptionFacts;
    private final Set<String> closedOutside =
            new TreeSet<>(); // results that no listed class closes

    ApiWriter(Code code, CallGraph graph, Members members, Sources sources, Exports exports,
            Records out) {
        this.code = code;
        this.graph = graph;
        this.members = members;
        this.sources = sources;
        this.exports = exports;
        this.out = out;
        hierarchy = code.hierarchy;
        effects = new Effects(code, graph);
        results = new Results(code);
        missing = new MissingClasses(hierarchy, graph.methods());
        obstacles = new Obstacles(code, missing);
        types = new TypeTable(hierarchy, out);
        parameterFacts = new ParameterFacts(code, out);
        exceptionFacts = new ExceptionFacts(hierarchy, effects, sources, out);
    }

    void writeClass(JavaClass each) {
        for (FieldNode field : each.node.fields) writeField(each, field);
        members.of(each).forEach(this::writeFunction);
    }

    /** What the classes so far call for of the JDK and the dependencies, and what is missing. */
    void finish() {
        for (JdkMembers.Offer offer : JdkMembers.OFFERS) {
            JavaClass owner = types.mentions(offer.needed()) ? hierarchy.find(offer.owner()) : null;
            if (owner == null)
                continue;
            Method method = owner.method(offer.member());
            if (method != null)
                writeFunction(members.view(owner, method, Map.of()));
            owner.node.fields.stream()
                    .filter(field -> field.name.equals(offer.member()))
                    .forEach(field -> writeField(owner, field));
        }
        for (String name : List.copyOf(closedOutside)) {
            Method close = hierarchy.resolve(name, Members.CLOSE);
            if (close != null)
                writeFunction(members.view(hierarchy.find(name), close, Map.of()));
        }
        missing.write(out);
    }

    private void writeField(JavaClass owner, FieldNode field) {
        if ((field.access & (CONSTANT | Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC)) != CONSTANT
                || !SourceVersion.isName(field.name))
            return;
        String symbol = hierarchy.sourceName(owner.name) + "." + field.name;
        Type type = Type.getType(field.desc);
        if (field.value instanceof String) {
            out.write("string", symbol, field.value);
        } else if (field.value instanceof Integer || field.value instanceof Long) {
            if (type.getSort() != Type.BOOLEAN)
                out.write("number", symbol, field.value);
        } else if (type.getSort() == Type.OBJECT && missing.toLoad(owner.name) == null
                && missing.toLoad(type.getInternalName()) == null) {
            out.write("function", "free", symbol, owner.binaryName(),
                    owner.name + "." + field.name + ":" + field.desc,
                    types.numberOf(members.nameable(JavaType.of(type))), -1, owner.sourceFile(), 0,
                    (field.access & Opcodes.ACC_DEPRECATED) != 0, false, "");
            out.write("borrowed", Basis.DECLARED, 0);
            writeInternal(exports.internalBy(owner));
        }
    }

    void writeFunction(Member member) {
        Method method = member.method();
        JavaClass owner = member.owner();
        Declaration declaration = sources.of(method);
        Annotations own = Annotations.on(method);
        Annotations around = Annotations.around(owner, hierarchy);
        String ownerName = hierarchy.sourceName(owner.name);
        String name = method.isConstructor() ? ownerName.substring(ownerName.lastIndexOf('.') + 1)
                                             : method.node.name;
        out.write("function", formOf(method), ownerName + "." + name, owner.binaryName(),
                owner.name + "." + method.selector(), types.numberOf(member.result()),
                graph.indexOf(method),
                method.owner.home == JavaClass.Home.JDK ? "" : method.owner.sourceFile(),
                declaration == null ? 0 : declaration.line(),
                method.is(Opcodes.ACC_DEPRECATED) || owner.is(Opcodes.ACC_DEPRECATED)
                        || own.markDeprecated() || around.markDeprecated(),
                effects.mayChangeState(method),
                declaration == null ? "" : declaration.javadoc().summary);

        List<String> names = ParameterNames.of(method, declaration, code);
        if (method.isVirtual())
            out.write("parameter", ParameterNames.SELF,
                    types.numberOf(JavaType.of(Type.getObjectType(owner.name))), false);
        for (int at = 0; at < names.size(); ++at) {
            boolean isVarargs = method.is(Opcodes.ACC_VARARGS) && at == names.size() - 1;
            out.write("parameter", names.get(at),
                    types.numberOf(member.parameters().get(at), isVarargs), isVarargs);
        }
        parameterFacts.write(member, names, declaration);
        exceptionFacts.write(method);
        writeResult(member, own);
        writeInternal(own.markInternal() || around.markInternal() ? Basis.DECLARED
                                                                  : exports.internalBy(owner));
        Obstacle obstacle = obstacles.of(member);
        if (obstacle != null)
            out.write("uncallable", obstacle.kind(), obstacle.subject());
    }

    private static String formOf(Method method) {
        if (method.isConstructor())
            return "constructor";
        return method.isStatic() ? "free" : "method";
    }

    private void writeResult(Member member, Annotations annotations) {
        Method method = member.method();
        Type result = member.result().erasure();
        if (result.getSort() < Type.ARRAY)
            return;
        Set<Results.Sort> sorts =
                method.isConstructor() ? Set.of(Results.Sort.FRESH) : results.of(method);
        if (annotations.allowNull())
            out.write("null_result", Basis.DECLARED, 0);
        else if (sorts.contains(Results.Sort.NULL))
            out.write("null_result", Basis.INFERRED, 0);
        if (result.getSort() == Type.ARRAY
                || !hierarchy.isSubtype(result.getInternalName(), Members.CLOSEABLE))
            return;
        if (!members.isListed(hierarchy.find(result.getInternalName())))
            closedOutside.add(result.getInternalName());
        boolean isSure = !sorts.contains(Results.Sort.UNKNOWN)
                && sorts.contains(Results.Sort.FRESH) != sorts.contains(Results.Sort.HELD);
        boolean isOwned = sorts.contains(Results.Sort.FRESH)
                || (!sorts.contains(Results.Sort.HELD)
                        && (method.isStatic()
                                || !hierarchy.isSubtype(
                                        member.owner().name, result.getInternalName())));
        Basis basis = isSure ? Basis.INFERRED : Basis.GUESSED;
        out.write(
                isOwned ? "owned" : "borrowed", method.isConstructor() ? Basis.DECLARED : basis, 0);
    }

    private void writeInternal(Basis basis) {
        if (basis != null)
            out.write("internal", basis, 0);
    }
}
