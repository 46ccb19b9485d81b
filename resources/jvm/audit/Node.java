package assay.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;

/** A value of the harness, and the values that its content may get into. */
final class Node {
    enum Kind {
        OPAQUE,
        ALIAS, // any of its members
        NULL,
        NUMBER,
        TEXT,
        CONSTANT, // a static field or a class literal
        INPUT, // `text` is its slice
        RESOURCE, // an object that an outside call gave; `text` is its id
        RESULT, // a number that an outside call gave; `text` is that step
        BUFFER, // a new array; `text` is its scratch
        OWN, // an object of one of the harness's classes; `text` is that class
        LAMBDA // `members` are what it captures
    }

    Kind kind = Kind.OPAQUE;
    String text = "";
    final List<Node> members = new ArrayList<>();
    Handle lambda;

    String slice; // whose bytes may be in it; null if none
    boolean isDrained; // taken from the provider after all the rest
    boolean isKept; // handed on or closed in a `finally`, so it is not known to stay open
    boolean isClosed; // on some path
    boolean wasCalledBack;

    private final List<Node> sinks = new ArrayList<>();

    static Node of(Kind kind, String text) {
        return new Node().become(kind, text);
    }

    Node become(Kind newKind, String newText) {
        kind = newKind;
        text = newText;
        return this;
    }

    /** Makes it an alias of one more value. What changes either changes both. */
    void include(Node member) {
        kind = Kind.ALIAS;
        members.add(member);
        member.flowsInto(this);
        flowsInto(member);
    }

    void flowsInto(Node sink) {
        sinks.add(sink);
        if (slice != null)
            sink.feed(slice);
    }

    void feed(String source) {
        Deque<Node> pending = new ArrayDeque<>(List.of(this));
        while (!pending.isEmpty()) {
            Node each = pending.pop();
            if (each.slice == null) {
                each.slice = source;
                pending.addAll(each.sinks);
            }
        }
    }

    /** All that it may be, with no aliases among them. */
    List<Node> candidates() {
        Set<Node> seen = new LinkedHashSet<>(List.of(this));
        List<Node> all = new ArrayList<>(seen);
        for (int next = 0; next < all.size(); ++next) {
            if (all.get(next).kind == Kind.ALIAS)
                all.get(next).members.stream().filter(seen::add).forEach(all::add);
        }
        all.removeIf(each -> each.kind == Kind.ALIAS);
        return all;
    }

    /** The one value that it is, or else itself. A resource counts as null until it is made. */
    Node settled() {
        List<Node> all = candidates();
        List<Node> real = all.stream().filter(each -> each.kind != Kind.NULL).toList();
        if (real.isEmpty())
            return all.isEmpty() ? this : all.get(0);
        boolean isOne = real.size() == 1 && (all.size() == 1 || real.get(0).kind == Kind.RESOURCE);
        return isOne ? real.get(0) : this;
    }

    void keep() {
        candidates().forEach(each -> each.isKept = true);
    }
}
