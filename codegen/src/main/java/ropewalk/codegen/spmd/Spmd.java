package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Site;
import ropewalk.plan.Exchange;
import ropewalk.plan.Move;
import ropewalk.plan.Pipeline;
import ropewalk.plan.Pipelines;
import ropewalk.plan.Plan;
import ropewalk.plan.RowsRead;

/** Rewrites the entry so that every rank can run it: all follow the same path, and each does its part of every nest. */
public final class Spmd {
    private final Plan plan;
    private final SizeValues sizes;
    private final Routines routines;
    private final IdentityHashMap<Statement, Site> sites = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, List<Exchange>> exchanges = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, List<Move>> moves = new IdentityHashMap<>();

    private final IdentityHashMap<Statement, List<Statement>> halved = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, Pipeline> pipelines = new IdentityHashMap<>();

    private Spmd(Plan plan) {
        this.plan = plan;
        plan.outline()
                .split()
                .forEach(whole -> halved.put(
                        whole.statement(),
                        whole.halves().stream().map(Site::statement).toList()));
        this.sizes = new SizeValues(plan.outline());
        this.routines = new Routines(plan.outline().program());
        Pipelines.of(plan).forEach(pipeline -> pipelines.put(pipeline.loop(), pipeline));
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
        Program written = plan.outline().program();
        return Start.isSpmd(written) ? Start.asWritten(written) : new Spmd(plan).program();
    }

    private Program program() {
        Routine written = plan.outline().program().entry();
        Routine entry = written.with(sizes.withBounds(written.parameters(), block(written.body())), written.results());
        Routine first = plan.isDistributed() ? Start.around(entry, plan, routines) : entry;
        return new Program(first, routines.all(), plan.isDistributed());
    }

    private Expr handedOver(Variable array, Move move) {
        return sizes.forms().placed("handOver", array, move.to(), plan.machine());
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
                        .map(move -> handedOver(copy.source(), move))
                        .orElse(copy.source());
                out.add(new Statement.Assign(copy.statement().target(), value));
            } else if (pipelines.containsKey(statement)) {
                PipelineCode code = new PipelineCode(plan, pipelines.get(statement), sizes.forms(), routines);
                out.addAll(code.around(Rewrite.blocks(statement, steps -> pipelined(steps, code))));
            } else {
                out.add(Rewrite.blocks(statement, this::block));
            }
        }
        return out;
    }

    private List<Statement> pipelined(List<Statement> statements, PipelineCode code) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : statements) {
            Site site = sites.get(statement);
            Optional<RowsRead> rows = Optional.ofNullable(site).flatMap(code::rowsReadAt);
            if (site != null && rows.isPresent()) {
                List<Variable> listed = new ArrayList<>();
                for (Exchange exchange : exchanges.getOrDefault(statement, List.of())) {
                    Variable array = exchange.transfer().array();
                    Variable handle = code.isDeferred(array) ? new Variable("exchange", Support.EXCHANGE) : null;
                    out.add(ExchangeCode.call(exchange, array, handle, sizes, plan.machine(), routines));
                    Stream.ofNullable(handle).forEach(listed::add);
                }
                out.addAll(code.prepare(rows.get(), listed));
                out.add(code.stageAt(site).map(code::defer).orElse(statement));
                continue;
            }
            if (!onlyRenames(statement)
                    && Trees.free(List.of(statement)).stream().anyMatch(code::isDeferred)) {
                out.addAll(code.flush());
            }
            out.addAll(block(List.of(statement)));
        }
        return out;
    }

    private boolean onlyRenames(Statement statement) {
        return (statement instanceof Statement.Let || statement instanceof Statement.Assign)
                && Trees.expressions(statement).get(0) instanceof Variable
                && !exchanges.containsKey(statement)
                && !moves.containsKey(statement);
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
                    .ifPresent(move -> out.add(new Statement.Let(target, handedOver(sizes.standInFor(target), move))));
        }
        out.addAll(nest.replay().folds());
    }

    private Optional<Move> moveOf(Site site, Variable array) {
        return moves.getOrDefault(site.statement(), List.of()).stream()
                .filter(move -> move.array().equals(array))
                .findFirst();
    }

    private Statement call(Exchange exchange, Variable array) {
        return ExchangeCode.call(exchange, array, null, sizes, plan.machine(), routines);
    }
}
