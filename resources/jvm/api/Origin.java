package assay.api;

import java.util.Objects;
import org.objectweb.asm.tree.analysis.Value;

/** Where a value in a method's code came from. */
record Origin(Kind kind, Object detail, int size, boolean mayBeNull) implements Value {
    enum Kind {
        PARAMETER, // `detail` is its position, in which `this` counts
        INSTANCE_TEST, // `instanceof` on the parameter at that position
        CONSTANT,
        NULL,
        NEW, // `detail` is its class, unless that differs by path
        CALL, // the result of the instruction in `detail`
        FIELD,
        EMPTY_ARRAY,
        OTHER
    }

    static Origin of(Kind kind, Object detail, int size) {
        return new Origin(kind, detail, size, kind == Kind.NULL);
    }

    /** The position of the parameter that it is; else -1. */
    int parameter() {
        return kind == Kind.PARAMETER ? (Integer) detail : -1;
    }

    Origin merge(Origin other) {
        boolean isNullable = mayBeNull || other.mayBeNull;
        boolean isSame = kind == other.kind && Objects.equals(detail, other.detail);
        if (isSame && size == other.size && isNullable == mayBeNull)
            return this;
        if (size != other.size)
            return new Origin(Kind.OTHER, null, 1, isNullable);
        if (isSame)
            return new Origin(kind, detail, size, isNullable);
        boolean isFresh = isNewOrNull() && other.isNewOrNull();
        return new Origin(isFresh ? Kind.NEW : Kind.OTHER, null, size, isNullable);
    }

    @Override
    public int getSize() {
        return size;
    }

    // Written out, since a record's own takes long to link in a run as short as this.
    @Override
    public boolean equals(Object object) {
        return object instanceof Origin other && kind == other.kind && size == other.size
                && mayBeNull == other.mayBeNull && Objects.equals(detail, other.detail);
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, detail);
    }

    private boolean isNewOrNull() {
        return kind == Kind.NEW || kind == Kind.NULL;
    }
}
