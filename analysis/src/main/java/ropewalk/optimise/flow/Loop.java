package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.List;
import ropewalk.if1.CompoundKind;
import ropewalk.source.Span;

/**
 * A Forall, which has generators, or a LoopA or LoopB, which has carried values and a test. Clauses read the wires of
 * one iteration: those of a sequential loop read only carried ones. The test of a LoopA may read the body's wires.
 */
public final class Loop implements Task {
    /** A value that each iteration hands to the next. */
    public record Carried(Wire wire, Use initial, Use next) {}

    private final CompoundKind kind;
    private final Span span;
    private final List<Operation> generators = new ArrayList<>();
    private final List<Carried> carried = new ArrayList<>();
    private final List<Operation> clauses = new ArrayList<>();
    private final Region body = new Region();
    private final Region test = new Region();

    Loop(CompoundKind kind, Span span) {
        this.kind = kind;
        this.span = span;
    }

    public CompoundKind kind() {
        return kind;
    }

    public boolean isForall() {
        return kind == CompoundKind.FORALL;
    }

    public List<Operation> generators() {
        return generators;
    }

    public List<Carried> carried() {
        return carried;
    }

    public List<Operation> clauses() {
        return clauses;
    }

    public void addClause(Operation clause) {
        clause.loop = this;
        clauses.add(clause);
    }

    public Region body() {
        return body;
    }

    /** Its output says whether to go on. A Forall's is empty. */
    public Region test() {
        return test;
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public List<Use> uses() {
        List<Use> uses = new ArrayList<>(test.outputs());
        generators.forEach(generator -> uses.addAll(generator.uses()));
        carried.forEach(value -> uses.addAll(List.of(value.initial(), value.next())));
        clauses.forEach(clause -> uses.addAll(clause.uses()));
        return uses;
    }

    @Override
    public List<Wire> results() {
        return clauses.stream().map(Operation::result).toList();
    }

    @Override
    public List<Wire> locals() {
        List<Wire> locals = new ArrayList<>();
        generators.forEach(generator -> locals.addAll(generator.results()));
        carried.forEach(value -> locals.add(value.wire()));
        return locals;
    }

    @Override
    public List<Region> regions() {
        return List.of(body, test);
    }
}
