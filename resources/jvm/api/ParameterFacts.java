package assay.api;

import assay.api.Sources.Declaration;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** Writes what annotations, comments, code and names say of a method's parameters. */
final class ParameterFacts {
    private static final Pattern FORBIDS_NULL =
            words("(not|never|cannot|can't)( be)? null|non-?null");
    private static final Pattern ALLOWS_NULL = words("(may|can) be null|or null|nullable");
    private static final Pattern OFFSET =
            named("off|ofs|offs|offset|start|pos|position|index|from");
    private static final Pattern LENGTH = named("len|length|count|size|n|num");
    private static final Pattern PATH = named("file_?name|file_?path|path_?name");

    private final Code code;
    private final Nullness nullness;
    private final Uses uses;
    private final Records out;

    ParameterFacts(Code code, Records out) {
        this.code = code;
        this.out = out;
        nullness = new Nullness(code);
        uses = new Uses(code);
    }

    /** `declaration` is null without sources. */
    void write(Member member, List<String> names, Declaration declaration) {
        Type[] types = member.method().parameters();
        for (int index = 0; index < types.length; ++index) {
            if (types[index].getSort() < Type.ARRAY)
                continue;
            if (declaration != null)
                writeDocumented(names.get(index), declaration.names().get(index), declaration);
            writeNullness(member, index, names.get(index));
            if (types[index].getSort() == Type.ARRAY)
                writeArray(member, index, names);
            else if (types[index].getInternalName().equals("java/lang/String"))
                writePath(member, index, names.get(index));
        }
    }

    private void writeDocumented(String name, String written, Declaration declaration) {
        Javadoc javadoc = declaration.javadoc();
        String text = javadoc.parameters.getOrDefault(written, "");
        String failure = javadoc.exceptions.getOrDefault("NullPointerException", "");
        if (FORBIDS_NULL.matcher(text).find()
                || (!failure.isEmpty() && words(Pattern.quote(written)).matcher(failure).find()))
            out.write("is", Basis.DOCUMENTED, declaration.line(), name, "non_null");
        else if (ALLOWS_NULL.matcher(text).find())
            out.write("is", Basis.DOCUMENTED, declaration.line(), name, "nullable");
    }

    private void writeNullness(Member member, int index, String name) {
        Method method = member.method();
        Annotations own = Annotations.onParameter(method, index);
        if (own.allowNull()) {
            out.write("is", Basis.DECLARED, 0, name, "nullable");
            return;
        }
        if (own.forbidNull()
                || Annotations.around(method.owner, code.hierarchy).forbidNullByDefault()) {
            out.write("is", Basis.DECLARED, 0, name, "non_null");
            return;
        }
        Nullness.Finding found =
                nullness.of(code.implementations(method), member.firstPosition() + index);
        if (found.outcome() != Nullness.Outcome.UNKNOWN)
            out.write("is", Basis.INFERRED, method.hasCode() ? found.line() : 0, name,
                    found.outcome() == Nullness.Outcome.FAILS ? "non_null" : "nullable");
    }

    private void writeArray(Member member, int index, List<String> names) {
        Type[] types = member.method().parameters();
        Uses.Summary summary = uses.of(member.method());
        int position = member.firstPosition() + index;
        String name = names.get(index);
        boolean isOutput = summary.written.get(position) && !summary.read.get(position);
        if (summary.written.get(position))
            out.write("is", Basis.INFERRED, 0, name, isOutput ? "output" : "overwritten");
        String size = isOutput ? "capacity" : "length";
        if (Uses.startsWindow(types, index)) {
            boolean isSeen = summary.windows.get(position);
            Basis basis = isSeen ? Basis.INFERRED : Basis.GUESSED;
            if (isSeen || suits(OFFSET, names.get(index + 1)))
                out.write("offset", basis, 0, name, names.get(index + 1));
            if (isSeen || suits(LENGTH, names.get(index + 2)))
                out.write(size, basis, 0, name, names.get(index + 2));
        } else if (index + 1 < types.length && types[index + 1].getSort() == Type.INT) {
            String next = names.get(index + 1);
            if (OFFSET.matcher(next).matches())
                out.write("offset", Basis.GUESSED, 0, name, next);
            else if (suits(LENGTH, next))
                out.write(size, Basis.GUESSED, 0, name, next);
        }
    }

    // A name decides only where there is no code to tell whether the text is the whole path.
    private void writePath(Member member, int index, String name) {
        if (uses.of(member.method()).paths.get(member.firstPosition() + index))
            out.write("is", Basis.INFERRED, 0, name, "file_path");
        else if (!member.method().hasCode() && PATH.matcher(name).matches())
            out.write("is", Basis.GUESSED, 0, name, "file_path");
    }

    private static boolean suits(Pattern usual, String name) {
        return usual.matcher(name).matches() || ParameterNames.isMadeUp(name);
    }

    private static Pattern words(String phrases) {
        return Pattern.compile("\\b(" + phrases + ")\\b", Pattern.CASE_INSENSITIVE);
    }

    // Alone, or as the first or last hump of a longer name.
    private static Pattern named(String humps) {
        return Pattern.compile("(\\w*[a-z](?=[A-Z]))?(?i:" + humps + ")([A-Z]\\w*)?");
    }
}
