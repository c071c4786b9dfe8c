package ropewalk.sisal.translate;

import static java.util.stream.Collectors.joining;
import static ropewalk.types.Type.Scalar.INTEGER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.sisal.syntax.SisalParser.ForallContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;
import ropewalk.source.Prose;
import ropewalk.source.Span;

/** Translates the product form of {@code for}: one Forall for a {@code dot}, and nested ones for a {@code cross}. */
final class ForallLoop {
    private final ForContext loop;
    private final Checker checker;
    private final Deque<ForallLevel> levels = new ArrayDeque<>();
    private final Map<String, Name> indexNames = new HashMap<>();
    private Scope scope;
    private boolean faulty;

    ForallLoop(ForContext loop, Scope scope) {
        this.loop = loop;
        this.checker = scope.checker();
        this.scope = scope;
    }

    List<Value> translate() {
        ForallContext header = loop.forall();
        boolean dot = header.DOT(0) != null;
        int depth = dot
                ? 1
                : header.generator().stream().mapToInt(ForallLoop::dimensions).sum();
        return checker.nested(checker.span(loop), depth - 1, () -> {
            if (dot) {
                dot(header);
            } else {
                header.generator().forEach(this::cross);
            }
            return results(header);
        });
    }

    private static int dimensions(GeneratorContext generator) {
        return generator.names() == null ? 1 : generator.names().NAME().size();
    }

    private void dot(ForallContext header) {
        if (header.CROSS(0) != null) {
            Token second = header.joints.stream()
                    .filter(joint -> joint.getType() != header.joints.get(0).getType())
                    .findFirst()
                    .orElseThrow();
            throw checker.refuse(
                    checker.span(second, second), "'dot' and 'cross' cannot be mixed in one loop; nest two loops");
        }
        // Generators that advance together cannot depend on each other, so all are evaluated outside.
        Scope outside = scope;
        ForallLevel level = open(loop.getStart());
        for (GeneratorContext generator : header.generator()) {
            if (dimensions(generator) > 1) {
                throw checker.refuse(
                        checker.span(generator.names()),
                        "several names after 'at' make a cross, which cannot be mixed with 'dot'");
            }
            generate(generator, outside, level);
        }
    }

    private void cross(GeneratorContext generator) {
        Scope outside = scope;
        generate(generator, outside, open(levels.isEmpty() ? loop.getStart() : generator.getStart()));
    }

    private ForallLevel open(Token start) {
        ForallLevel level = new ForallLevel(scope.graph(), checker.span(start, loop.getStop()));
        levels.push(level);
        scope = scope.inner(level.body());
        return level;
    }

    private void generate(GeneratorContext generator, Scope outside, ForallLevel level) {
        List<Name> names = new ArrayList<>(List.of(checker.name(generator.NAME())));
        if (generator.names() != null) {
            names.addAll(checker.names(generator.names()));
        }
        for (Name name : names) {
            if (indexNames.putIfAbsent(name.key(), name) != null) {
                checker.report(name.span(), "the loop already has a name " + name);
            }
        }
        if (Checker.attempt(() -> bind(generator, names, outside.values(generator.expressions()), level))
                .isEmpty()) {
            faulty = true;
            names.forEach(name -> scope.bindFaulty(name));
        }
    }

    /** Binds a generator's names, with one more level for each further name after {@code at}. Gives its element. */
    private Value bind(GeneratorContext generator, List<Name> names, List<Value> source, ForallLevel first) {
        Span span = checker.span(generator);
        Name element = names.get(0);
        if (source.size() == 2 && names.size() == 1) {
            Checker.each(source, bound -> checker.expect(bound, INTEGER, "a bound of a range"));
            return scope.define(element, first.range(element, source, span));
        }
        if (source.size() != 1 || !Types.isSequence(source.get(0).type())) {
            throw checker.refuse(
                    checker.span(generator.expressions()),
                    names.size() > 1
                            ? "'at' needs an array or a stream after 'in'"
                            : "after 'in' comes a range such as 1, n, an array or a stream, but this is "
                                    + source.stream()
                                            .map(value -> checker.describe(value.type()))
                                            .collect(joining(", ")));
        }
        Value current = source.get(0);
        int dimensions = dimensions(generator);
        for (int i = 0; i < dimensions; i++) {
            Optional<Name> index = names.stream().skip(i + 1L).findFirst();
            if (!Types.isSequence(current.type())) {
                throw checker.refuse(
                        index.orElseThrow().span(),
                        "there are " + dimensions + " names after 'at', but "
                                + checker.describe(source.get(0).type()) + " has " + Prose.count(i, "dimension"));
            }
            ForallLevel level = i == 0 ? first : open(generator.names().NAME(i).getSymbol());
            List<Value> scattered = level.scatter(
                    current,
                    i == dimensions - 1 ? element.text() : null,
                    index.map(Name::text).orElse(null),
                    span);
            index.ifPresent(name -> scope.define(name, scattered.get(1)));
            current = scattered.get(0);
        }
        return scope.define(element, current);
    }

    private List<Value> results(ForallContext header) {
        Scope body = scope.inner(scope.graph());
        Definitions definitions = new Definitions(body, header.definitions());
        definitions.names().stream()
                .filter(name -> indexNames.containsKey(name.key()))
                .forEach(name -> {
                    checker.report(name.span(), "the loop already has a name " + name);
                    body.bindFaulty(name);
                });
        definitions.translate();
        List<ResultClause> clauses = loop.result().stream()
                .map(clause -> new ResultClause(clause, checker))
                .toList();
        List<ResultClause.Sample> samples = Checker.each(clauses, clause -> clause.sample(body));
        if (faulty) {
            throw new Abandoned();
        }
        for (ForallLevel level : levels) {
            samples = level.close(clauses, samples).stream()
                    .map(result -> new ResultClause.Sample(result, Optional.empty()))
                    .toList();
        }
        return samples.stream().map(ResultClause.Sample::value).toList();
    }
}
