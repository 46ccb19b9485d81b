package assay.api;

import assay.api.Sources.Declaration;
import assay.bytecode.Hierarchy;
import assay.bytecode.Method;
import assay.bytecode.Records;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes the exceptions that a method declares, documents, or throws on purpose. */
final class ExceptionFacts {
    private static final String THROWABLE = "java/lang/Throwable";
    private static final String UNCHECKED = "java/lang/RuntimeException";
    private static final String ERROR = "java/lang/Error";
    private static final Set<String> CATCH_ALLS =
            Set.of(THROWABLE, "java/lang/Exception", UNCHECKED, ERROR);

    private final Hierarchy hierarchy;
    private final Effects effects;
    private final Sources sources;
    private final Records out;
    private final Set<String> described = new HashSet<>();

    ExceptionFacts(Hierarchy hierarchy, Effects effects, Sources sources, Records out) {
        this.hierarchy = hierarchy;
        this.effects = effects;
        this.sources = sources;
        this.out = out;
    }

    void write(Method method) {
        List<String> written = new ArrayList<>();
        for (String exception : method.node.exceptions)
            write(nameable(exception), Basis.DECLARED, 0, written);
        // An override is bound by what is documented of the methods that it overrides.
        List<Method> documented = new ArrayList<>(List.of(method));
        documented.addAll(hierarchy.overridden(method));
        for (Method each : documented) {
            Declaration declaration = sources.of(each);
            if (declaration == null)
                continue;
            for (String name : declaration.javadoc().exceptions.keySet()) {
                String exception = nameable(Sources.resolve(name, each, declaration, hierarchy));
                if (isNews(exception, method, written))
                    write(exception, Basis.DOCUMENTED, each == method ? declaration.line() : 0,
                            written);
            }
        }
        for (String thrown : effects.thrownBy(method)) {
            String exception = nameable(thrown);
            if (isNews(exception, method, written) && !hierarchy.isSubtype(exception, ERROR))
                write(exception, Basis.INFERRED, 0, written);
        }
    }

    private String nameable(String exception) {
        if (exception == null || !hierarchy.isSubtype(exception, THROWABLE))
            return null;
        return hierarchy.supertypes(exception)
                .stream()
                .filter(hierarchy::isPublic)
                .findFirst()
                .orElse(null);
    }

    // A checked exception that the clause does not allow is a stale comment, or another override's.
    private boolean isNews(String exception, Method method, List<String> written) {
        if (exception == null || CATCH_ALLS.contains(exception))
            return false;
        boolean isChecked = !hierarchy.isSubtype(exception, UNCHECKED)
                && !hierarchy.isSubtype(exception, ERROR);
        if (isChecked
                && method.node.exceptions.stream().noneMatch(
                        base -> hierarchy.isSubtype(exception, base)))
            return false;
        return !isChecked
                || written.stream().noneMatch(
                        base -> !CATCH_ALLS.contains(base) && hierarchy.isSubtype(exception, base));
    }

    private void write(String exception, Basis basis, int line, List<String> written) {
        if (exception == null || written.contains(exception))
            return;
        written.add(exception);
        if (described.add(exception)) {
            List<String> lineage = new ArrayList<>();
            for (String each : hierarchy.supertypes(exception)) {
                if (hierarchy.isSubtype(each, THROWABLE))
                    lineage.add(each.replace('/', '.'));
            }
            out.write("exception", lineage);
        }
        out.write("throws", basis, line, exception.replace('/', '.'));
    }
}
