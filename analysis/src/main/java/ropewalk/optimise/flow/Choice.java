package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.List;
import ropewalk.source.Span;

/** A Select, whose arms are else and then, or a TagCase. Each arm has an output for each result. */
public final class Choice implements Task {
    private final Use subject;
    private final List<Integer> armOfTag;
    private final Span span;
    private final Wire payload = new Wire();
    private final List<Region> arms = new ArrayList<>();
    private final List<Wire> results = new ArrayList<>();

    Choice(Use subject, List<Integer> armOfTag, Span span) {
        this.subject = subject;
        this.armOfTag = armOfTag;
        this.span = span;
    }

    /** The selector's value, or the union. */
    public Use subject() {
        return subject;
    }

    /** Empty for a Select. */
    public List<Integer> armOfTag() {
        return armOfTag;
    }

    /** What the union holds. Its type differs from arm to arm. */
    public Wire payload() {
        return payload;
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public List<Use> uses() {
        List<Use> uses = new ArrayList<>(List.of(subject));
        arms.forEach(arm -> uses.addAll(arm.outputs()));
        return uses;
    }

    @Override
    public List<Wire> results() {
        return results;
    }

    @Override
    public List<Wire> locals() {
        return List.of(payload);
    }

    @Override
    public List<Region> regions() {
        return arms;
    }
}
