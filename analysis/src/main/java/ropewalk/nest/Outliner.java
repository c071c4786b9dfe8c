package ropewalk.nest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Lists;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Runs through the entry once with {@link Facts}, going round each loop until the bounds of its arrays settle. */
final class Outliner {
    private final Program program;
    private final Map<Span, String> nestIds;
    private final Symbols symbols;
    private final Set<String> inputNames = new HashSet<>();
    private final List<Site> sites = new ArrayList<>();
    private final Map<Variable, Expr> definitions = new HashMap<>();
    private final Set<Variable> assigned = new HashSet<>();
    private final Map<Variable, List<Variable>> sources = new LinkedHashMap<>();
    private final Map<Variable, Shape> shapes = new HashMap<>();

    Outliner(Program program, Map<Span, String> nestIds) {
        this.program = program;
        this.nestIds = nestIds;
        this.symbols = new Symbols(carried(program.entry().body()));
    }

    /** The variables that a loop assigns from a let of the same name: within the loop, the source calls them old. */
    private static Set<Variable> carried(List<Statement> body) {
        return Trees.statements(body)
                .filter(Statement.While.class::isInstance)
                .flatMap(loop -> Trees.statements(List.of(loop)))
                .flatMap(statement -> statement instanceof Statement.Assign assign
                                && assign.value() instanceof Variable next
                                && next.name().equals(assign.target().name())
                        ? Stream.of(assign.target())
                        : Stream.empty())
                .collect(Collectors.toSet());
    }

    Outline outline(boolean plain) {
        Facts facts = new Facts(symbols);
        for (Variable input : program.entry().parameters()) {
            if (input.type() == Type.Scalar.INTEGER) {
                inputNames.addAll(facts.valueOf(input).variables());
            } else if (Shape.rankOf(input.type()) > 0) {
                shapes.put(input, facts.shapeOf(input));
            }
        }
        block(program.entry().body(), facts, List.of());
        return new Outline(
                program, symbols, List.copyOf(sites), definitions, assigned, sources, shapes, List.of(), plain);
    }

    private void block(List<Statement> statements, Facts facts, List<Statement> around) {
        for (Statement statement : statements) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            if (statement instanceof Statement.Forall root) {
                nest(root, facts, around);
            } else if (statement instanceof Statement.While loop) {
                loop(loop, facts, Lists.concat(around, List.of(loop)));
            } else if (statement instanceof Statement.If choice) {
                reading(choice, facts, around);
                choice(choice, facts, Lists.concat(around, List.of(choice)));
            } else if (statement instanceof Statement.Assign assign) {
                assign(assign, facts, around);
            } else if (statement instanceof Statement.Let let) {
                let(let, facts, around);
            } else {
                reading(statement, facts, around);
            }
        }
    }

    private void choice(Statement.If choice, Facts facts, List<Statement> around) {
        Facts otherwise = facts.copy();
        block(choice.then(), facts, around);
        block(choice.otherwise(), otherwise, around);
        facts.meet(otherwise);
    }

    private void loop(Statement.While loop, Facts facts, List<Statement> around) {
        facts.forgetUsesOf(Trees.assigned(List.of(loop)));
        int sitesBefore = sites.size();
        while (true) {
            Facts atTest = facts.copy();
            block(loop.head(), atTest, around);
            Facts atEnd = atTest.copy();
            block(loop.body(), atEnd, around);
            if (!facts.meet(atEnd)) {
                facts.meet(atTest);
                return;
            }
            sites.subList(sitesBefore, sites.size()).clear();
        }
    }

    private void let(Statement.Let let, Facts facts, List<Statement> around) {
        definitions.put(let.target(), let.value());
        if (let.value() instanceof Variable source && Shape.rankOf(source.type()) > 0) {
            sources.put(let.target(), List.of(source));
            facts.learn(let.target(), facts.exactExtents(source));
            return;
        }
        reading(let, facts, around);
        new StatementWalk(facts, let)
                .affine(let.value())
                .filter(value -> !isOpaque(value)
                        && !symbols.dependsOn(
                                value, old -> old.name().equals(let.target().name())))
                .ifPresent(value -> facts.learn(let.target(), value));
    }

    /** Whether a form is just an expression that could not be traced, for which the user's name is the better one. */
    private boolean isOpaque(Affine value) {
        return value.variables().stream()
                .anyMatch(name -> value.equals(Affine.variable(name))
                        && symbols.meaning(name) instanceof Symbol.Value symbol
                        && symbol.expression() instanceof Expr.Apply);
    }

    private void assign(Statement.Assign assign, Facts facts, List<Statement> around) {
        Variable target = assign.target();
        assigned.add(target);
        if (assign.value() instanceof Variable source && Shape.rankOf(source.type()) > 0) {
            sites.add(new Site.Copy(assign, source, facts.shapeOf(source), around));
            List<Variable> known = sources.computeIfAbsent(target, unused -> new ArrayList<>());
            known.remove(source);
            known.add(0, source);
            List<Extent> exact = facts.exactExtents(source);
            facts.forgetUsesOf(Set.of(target));
            facts.forget(target);
            facts.learn(target, exact);
        } else {
            reading(assign, facts, around);
            facts.forgetUsesOf(Set.of(target));
        }
    }

    private void reading(Statement statement, Facts facts, List<Statement> around) {
        List<Reference> references = new StatementWalk(facts, statement).readsOf(statement);
        if (!references.isEmpty()) {
            sites.add(new Site.Reading(statement, references, around));
        }
    }

    private void nest(Statement.Forall written, Facts facts, List<Statement> around) {
        Statement.Forall root = new StatementWalk(facts, written).withPlainBounds(written);
        StatementWalk walk = new StatementWalk(facts, root);
        Nest nest = walk.nest(idOf(root), root, inputNames);
        List<Nest> halves = nest.distributableDepth() == 0
                ? List.of()
                : Fission.of(nest.spine())
                        .map(cut -> halves(nest, cut, facts.copy()))
                        .orElse(List.of());
        sites.add(new Site.OfNest(
                written,
                halves.isEmpty() ? nest : spreadable(nest, halves.get(0).depth()),
                around,
                halves.stream()
                        .map(half -> new Site.OfNest(half.spine().root(), half, around, List.of()))
                        .toList()));
        shapes.putAll(nest.results());
        nest.results().keySet().forEach(array -> facts.learn(array, walk.resultExtents()));
    }

    private List<Nest> halves(Nest whole, Fission cut, Facts facts) {
        Nest terms = new StatementWalk(facts, cut.terms()).terms(whole.id(), cut.terms(), inputNames, whole.depth());
        if (terms.depth() <= whole.depth()) {
            return List.of();
        }
        terms.results().forEach((totals, shape) -> facts.learn(totals, shape.extents()));
        Nest finish =
                new StatementWalk(facts, cut.finish()).nest(NestIds.finishOf(whole.id()), cut.finish(), inputNames);
        if (finish.depth() != whole.depth()) {
            return List.of();
        }
        return List.of(terms, finish);
    }

    private static Nest spreadable(Nest nest, int levels) {
        List<Loop> loops = IntStream.range(0, nest.loops().size())
                .mapToObj(k -> k < levels
                        ? nest.loops().get(k).keptLocal(null)
                        : nest.loops().get(k))
                .toList();
        return new Nest(nest.id(), nest.span(), nest.spine(), nest.replay(), loops, nest.references(), nest.results());
    }

    private String idOf(Statement.Forall root) {
        String id = nestIds.get(root.span());
        if (id == null) {
            // An IF1 file may come with an inner forall already moved out of the one around it.
            id = program.entry().name() + ".0";
        }
        String first = id;
        long earlier = sites.stream()
                .filter(site -> site instanceof Site.OfNest other
                        && NestIds.withoutCall(other.nest().id()).equals(first))
                .count();
        return earlier == 0 ? id : id + "#" + (earlier + 1);
    }
}
