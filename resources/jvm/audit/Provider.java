package assay.audit;

import assay.audit.Node.Kind;
import org.objectweb.asm.Type;

/** Makes slices of what a harness takes from Jazzer's FuzzedDataProvider. */
final class Provider {
    static final String CLASS = Harness.JAZZER + "api/FuzzedDataProvider";

    // A plan's slice needs a limit, where the harness works one out.
    private static final String USUAL_LENGTH = "256";

    private final Lift lift;

    Provider(Lift lift) {
        this.lift = lift;
    }

    void take(Calls.Site site) {
        String name = site.call().name;
        Node value = site.result();
        if (name.equals("remainingBytes") || value.kind == Kind.INPUT)
            return;
        boolean takesRest = name.startsWith("consumeRemaining");
        Node limit = site.operands().size() == 2 ? site.operands().get(1).settled() : new Node();
        Type type = Type.getReturnType(site.call().desc);
        boolean picks = name.startsWith("pick");
        lift.declareSlice(value, site.variable() == null ? "input" : site.variable(),
                picks ? Type.INT_TYPE : type, takesRest,
                limit.kind == Kind.NUMBER ? limit.text : USUAL_LENGTH);
        if (picks) {
            value.become(Kind.OPAQUE, "");
            site.operands().get(1).keep();
        }
        value.isDrained = lift.isDrained;
        lift.isDrained |= takesRest;
    }
}
