package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;
import static ropewalk.types.Type.Scalar.BOOLEAN;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import ropewalk.if1.CompoundKind;
import ropewalk.sisal.draft.CompoundDraft;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.sisal.syntax.SisalParser.IterationContext;
import ropewalk.sisal.syntax.SisalParser.NameOrCallContext;
import ropewalk.sisal.syntax.SisalParser.ResultContext;
import ropewalk.sisal.syntax.SisalParser.TestContext;
import ropewalk.source.Span;

/** Translates {@code for initial} into a LoopB, or into a LoopA if the test comes last. */
final class InitialLoop {
    /** A result clause is translated twice, for init and for the body, so each such level doubles the graph. */
    private static final int MOST_IN_RESULT_CLAUSES = 10;

    private final ForContext loop;
    private final IterationContext parts;
    private final Scope outside;
    private final Checker checker;
    private final Span span;
    private final CompoundDraft node;
    private final GraphDraft init;
    private final GraphDraft test;
    private final GraphDraft body;
    private final GraphDraft returns;
    private final Definitions initial;
    private final Definitions repeated;
    private final Scope initScope;
    private final Scope bodyScope;
    /** The index of each name that has a loop value. */
    private final Map<String, Integer> indices = new HashMap<>();

    private int loopValues;

    InitialLoop(ForContext loop, Scope outside) {
        this.loop = loop;
        this.parts = loop.iteration();
        this.outside = outside;
        this.checker = outside.checker();
        this.span = checker.span(loop);
        this.node = new CompoundDraft(parts.after != null ? CompoundKind.LOOP_A : CompoundKind.LOOP_B, span);
        this.init = node.addSubgraph();
        this.test = node.addSubgraph();
        this.body = node.addSubgraph();
        this.returns = node.addSubgraph();
        this.initScope = outside.inner(init);
        this.bodyScope = outside.inner(body);
        this.initial = new Definitions(initScope, parts.first);
        this.repeated = new Definitions(bodyScope, parts.body);
    }

    List<Value> translate() {
        if (enclosingResultClauses() >= MOST_IN_RESULT_CLAUSES) {
            throw checker.refuse(
                    span,
                    "'for initial' loops are nested more than " + MOST_IN_RESULT_CLAUSES
                            + " deep in result clauses; move one into a function");
        }
        for (Name first : initial.names()) {
            repeated.names().stream()
                    .filter(name -> name.key().equals(first.key()))
                    .forEach(name -> checker.log().redefine(name, first));
        }
        initial.translate();
        initial.names().forEach(name -> indices.put(name.key(), ++loopValues));
        translateBody();
        Optional<List<Value>> results = Checker.attempt(this::results);
        // The test is last, since what only it needs from the body follows the values that init writes.
        Checker.attempt(this::continues).ifPresent(test::addResult);
        return results.orElseThrow(Abandoned::new);
    }

    private long enclosingResultClauses() {
        return Stream.<ParserRuleContext>iterate(loop, Objects::nonNull, ParserRuleContext::getParent)
                .filter(rule -> rule instanceof ResultContext && ((ForContext) rule.getParent()).iteration() != null)
                .count();
    }

    private int indexOf(Name name) {
        return requireNonNull(indices.get(name.key()));
    }

    /** A name with an initial value, as a subgraph reads it from the boundary. */
    private Value carried(Name name, GraphDraft reader) {
        return reader.loopValue(indexOf(name), initial.valueOf(name).orElseThrow(Abandoned::new));
    }

    private Value old(Name name) {
        return carried(name, body).named("old-" + name.text());
    }

    private List<Name> bodyOnlyNames() {
        return repeated.names().stream().filter(name -> !initial.defines(name)).toList();
    }

    private void translateBody() {
        for (Name name : initial.names()) {
            if (repeated.defines(name)) {
                bodyScope.bindOld(name, use -> old(name));
                bodyScope.bind(
                        name,
                        outside.refusal(use ->
                                use + " has no value yet in this iteration; its last one is 'old " + use.text() + "'"));
            } else {
                bodyScope.bind(name, use -> carried(name, body));
                bodyScope.bindOld(
                        name, outside.refusal(use -> use + " never changes in this loop, so write it without 'old'"));
            }
        }
        refuseOldOfBodyOnlyNames(bodyScope);
        repeated.translate();
        for (Name name : initial.names()) {
            Checker.attempt(() -> {
                        Value first = initial.valueOf(name).orElseThrow(Abandoned::new);
                        init.writeLoopValue(indexOf(name), first);
                        return checker.expect(next(name), first.type(), name + ", like its initial value,");
                    })
                    .ifPresent(next -> body.writeLoopValue(indexOf(name), next));
        }
    }

    private Value next(Name name) {
        return repeated.defines(name) ? repeated.valueOf(name).orElseThrow(Abandoned::new) : carried(name, body);
    }

    private void refuseOldOfBodyOnlyNames(Scope scope) {
        bodyOnlyNames()
                .forEach(name -> scope.bindOld(
                        name,
                        outside.refusal(use -> use + " has no old value, because it is not defined after 'initial'")));
    }

    /** A scope for what is also evaluated before the body has run, where only the current loop values exist. */
    private Scope betweenIterations(GraphDraft graph, String place, Function<Name, Value> current) {
        Scope scope = outside.inner(graph);
        Scope.Meaning noOld =
                outside.refusal(use -> "'old' cannot be used " + place + ": the first iteration has none");
        for (Name name : initial.names()) {
            scope.bind(name, use -> current.apply(name));
            scope.bindOld(name, noOld);
        }
        for (Name name : bodyOnlyNames()) {
            scope.bind(
                    name,
                    outside.refusal(
                            use -> use + " cannot be used " + place + ", because it is not defined after 'initial'"));
            scope.bindOld(name, noOld);
        }
        return scope;
    }

    private Value continues() {
        TestContext written = parts.after != null ? parts.after : parts.before;
        Scope scope = parts.after != null
                ? afterBody()
                : betweenIterations(test, "in a test before 'repeat'", name -> carried(name, test));
        Value holds = scope.value(written.expression(), BOOLEAN, "the test of a loop");
        return written.WHILE() != null ? holds : Operators.not(holds, checker.span(written), test);
    }

    private Scope afterBody() {
        Scope scope = outside.inner(test);
        for (Name name : initial.names()) {
            scope.bind(name, use -> carried(name, test));
            scope.bindOld(name, use -> passedToTest(old(name)));
        }
        bodyOnlyNames().forEach(name -> scope.bind(name, use -> passedToTest(next(name))));
        refuseOldOfBodyOnlyNames(scope);
        return scope;
    }

    private Value passedToTest(Value value) {
        int index =
                indices.computeIfAbsent(requireNonNull(value.name()).toLowerCase(Locale.ROOT), unused -> ++loopValues);
        body.writeLoopValue(index, value);
        return test.loopValue(index, value);
    }

    private List<Value> results() {
        String place = "after 'returns'";
        Scope first =
                betweenIterations(init, place, name -> initial.valueOf(name).orElseThrow(Abandoned::new));
        Scope later = betweenIterations(body, place, this::next);
        List<IntFunction<Value>> results = Checker.each(loop.result(), written -> {
            ResultClause clause = new ResultClause(written, checker);
            return clause.takesLastValue() && !isName(clause.expression())
                    ? afterLoop(clause, first, later)
                    : inLoop(clause, first, later);
        });
        int label = outside.graph().add(node);
        return Checker.each(results, result -> result.apply(label));
    }

    private static boolean isName(ExpressionContext expression) {
        return expression instanceof NameOrCallContext name && name.call == null;
    }

    /** Computes a clause's expression in every iteration. Gives its result, once the loop has a label. */
    private IntFunction<Value> inLoop(ResultClause clause, Scope first, Scope later) {
        ResultClause.Sample before = clause.sample(first);
        ResultClause.Sample after = clause.sample(later);
        return result(
                clause,
                new ResultClause.Sample(
                        multiple(before.value(), after.value()),
                        before.keep().map(keep -> multiple(keep, after.keep().orElseThrow()))));
    }

    /** Computes a plain {@code value of} once, from the last values of its names: it may well fail for earlier ones. */
    private IntFunction<Value> afterLoop(ResultClause clause, Scope first, Scope later) {
        Optional<Value> keep = clause.keep(first)
                .map(before -> multiple(before, clause.keep(later).orElseThrow()));
        return label -> {
            Map<String, Value> lastValues = new HashMap<>();
            Scope scope = betweenIterations(
                    outside.graph(),
                    "after 'returns'",
                    name -> lastValues.computeIfAbsent(
                            name.key(),
                            unused -> result(
                                            clause,
                                            new ResultClause.Sample(
                                                    carried(name, returns).multiple(), keep))
                                    .apply(label)
                                    .named(name.text())));
            return scope.value(clause.expression());
        };
    }

    private IntFunction<Value> result(ResultClause clause, ResultClause.Sample multiples) {
        Value collected = clause.collect(multiples, returns, outside.graph());
        int port = returns.addResult(collected);
        return label -> outside.graph().output(label, port, collected.type(), collected.span());
    }

    /** The loop value that is {@code first} in the first iteration and {@code later} in the others. */
    private Value multiple(Value first, Value later) {
        for (Name name : initial.names()) {
            if (isSame(initial.valueOf(name), first) && isSame(Checker.attempt(() -> next(name)), later)) {
                return carried(name, returns).multiple();
            }
        }
        init.writeLoopValue(++loopValues, first);
        body.writeLoopValue(loopValues, later);
        return returns.loopValue(loopValues, later).multiple();
    }

    private static boolean isSame(Optional<Value> defined, Value used) {
        return defined.filter(
                        value -> value.origin().equals(used.origin()) && Objects.equals(value.name(), used.name()))
                .isPresent();
    }
}
