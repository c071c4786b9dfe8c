package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Site;
import ropewalk.plan.Exchange;
import ropewalk.plan.Move;
import ropewalk.plan.Plan;
import ropewalk.source.Span;

/** Rewrites the entry so that every rank can run it: all follow the same path, and each does its part of every nest. */
public final class Spmd {
    private final Plan plan;
    private final SizeValues sizes;
    private final Routines routines;
    private final IdentityHashMap<Statement, Site> sites = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, List<Exchange>> exchanges = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, List<Move>> moves = new IdentityHashMap<>();

    private final IdentityHashMap<Statement, List<Statement>> halved = new IdentityHashMap<>();

    private Spmd(Plan plan) {
        this.plan = plan;
        plan.outline()
                .split()
                .forEach(whole -> halved.put(
                        whole.statement(),
                        whole.halves().stream().map(Site::statement).toList()));
        this.sizes = new SizeValues(plan.outline());
        this.routines = new Routines(plan.outline().program());
        plan.outline().sites().forEach(site -> sites.put(site.statement(), site));
        plan.exchanges()
                .forEach(exchange -> exchanges
                        .computeIfAbsent(exchange.anchor(), unused -> new ArrayList<>())
                        .add(exchange));
        plan.moves()
                .forEach(move -> moves.computeIfAbsent(move.site().statement(), unused -> new ArrayList<>())
                        .add(move));
    }

    public static Program lower(Plan plan) {
        return new Spmd(plan).program();
    }

    private Program program() {
        Routine entry = plan.outline().program().entry();
        List<Statement> body = new ArrayList<>();
        List<Variable> parameters = plan.isDistributed() ? distribute(entry.parameters(), body) : entry.parameters();
        body.addAll(block(entry.body()));
        entry.results().stream()
                .distinct()
                .filter(result ->
                        result instanceof Variable array && plan.layoutOf(array).isPresent())
                .forEach(result -> body.add(Support.perform(Support.RANK, "gather", result)));
        Routine spmd = new Routine(
                entry.name(),
                parameters,
                sizes.withBounds(parameters, body),
                entry.results(),
                entry.comment(),
                entry.span());
        return new Program(spmd, routines.all(), plan.isDistributed());
    }

    /** Introduces the inputs on every rank, and returns the parameters that hold them on rank 0. */
    private List<Variable> distribute(List<Variable> inputs, List<Statement> out) {
        List<Variable> parameters = new ArrayList<>();
        List<Statement> scatters = new ArrayList<>();
        if (!inputs.isEmpty()) {
            out.add(new Statement.Comment(
                    "Rank 0 has read the input. Each element of a distributed array goes to its owner.", Span.NONE));
        }
        for (Variable input : inputs) {
            Variable read = new Variable(input.name() + "_input", input.type());
            parameters.add(read);
            Optional<Layout> layout = plan.layoutOf(input);
            if (layout.isEmpty()) {
                out.add(new Statement.Let(input, Support.call(Support.RANK, "share", input.type(), read)));
            } else {
                Variable shaped = sizes.standInFor(input);
                out.add(new Statement.Let(shaped, Support.call(Support.RANK, "shareShape", input.type(), read)));
                scatters.add(new Statement.Let(input, placed("scatter", shaped, layout.get())));
            }
        }
        out.addAll(scatters);
        return parameters;
    }

    private Expr placed(String method, Variable array, Layout layout) {
        return Support.call(
                Support.RANK,
                method,
                array.type(),
                Support.arguments(List.of(array), sizes.forms().layout(layout, plan.machine())));
    }

    private List<Statement> block(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : statements) {
            List<Exchange> here = exchanges.getOrDefault(statement, List.of());
            here.stream()
                    .filter(exchange -> !exchange.afterwards())
                    .forEach(exchange ->
                            out.add(call(exchange, exchange.transfer().array())));
            Site site = sites.get(statement);
            List<Statement> halves = halved.get(statement);
            if (halves != null) {
                out.addAll(block(halves));
            } else if (site instanceof Site.OfNest at) {
                nest(at, here.stream().filter(Exchange::afterwards).toList(), out);
            } else if (site instanceof Site.Copy copy) {
                Expr value = moveOf(site, copy.source())
                        .map(move -> placed("handOver", copy.source(), move.to()))
                        .orElse(copy.source());
                out.add(new Statement.Assign(copy.statement().target(), value));
            } else {
                out.add(Rewrite.blocks(statement, this::block));
            }
        }
        return out;
    }

    private void nest(Site.OfNest site, List<Exchange> afterwards, List<Statement> out) {
        Nest nest = site.nest();
        if (plan.decompositionOf(nest).isEmpty()) {
            out.add(new Boxes(nest, sizes.forms()).count("countSequential", 0));
            out.add(site.statement());
            return;
        }
        List<Variable> targets =
                nest.replay().spread().outputs().stream().map(Output::target).toList();
        List<Variable> built = targets.stream()
                .map(target -> moveOf(site, target).isPresent() ? sizes.standInFor(target) : target)
                .toList();
        out.add(NestCode.call(plan, nest, built, sizes.forms(), routines));
        afterwards.forEach(exchange -> out.add(
                call(exchange, built.get(targets.indexOf(exchange.transfer().array())))));
        for (Variable target : targets) {
            moveOf(site, target)
                    .ifPresent(move -> out.add(
                            new Statement.Let(target, placed("handOver", sizes.standInFor(target), move.to()))));
        }
        out.addAll(nest.replay().folds());
    }

    private Optional<Move> moveOf(Site site, Variable array) {
        return moves.getOrDefault(site.statement(), List.of()).stream()
                .filter(move -> move.array().equals(array))
                .findFirst();
    }

    private Statement call(Exchange exchange, Variable array) {
        return ExchangeCode.call(exchange, array, sizes, plan.machine(), routines);
    }
}
