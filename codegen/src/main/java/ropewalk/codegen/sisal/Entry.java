package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ropewalk.if1.MessageGlobal;
import ropewalk.ir.Expr;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Site;
import ropewalk.plan.Exchange;
import ropewalk.plan.Plan;
import ropewalk.source.Span;
import ropewalk.transfer.Transfer;

/** Rewrites the entry so that every rank can run it: all follow the same path, and each does its part of every nest. */
final class Entry {
    private final Context context;
    private final Plan plan;
    private final IdentityHashMap<Statement, Site> sites = new IdentityHashMap<>();
    private final IdentityHashMap<Statement, List<Exchange>> exchanges;

    /** For an array whose layout is not settled, the ends of the range that was cut to find its owners. */
    private final Map<Variable, List<Variable>> cuts = new HashMap<>();

    private int labels;

    Entry(Context context) {
        this.context = context;
        this.plan = context.plan();
        this.exchanges = plan.exchanges().stream()
                .collect(Collectors.groupingBy(Exchange::anchor, IdentityHashMap::new, Collectors.toList()));
        plan.outline().sites().forEach(site -> sites.put(site.statement(), site));
    }

    /** Adds the functions of the nests and the transfers to the file, and gives the routine that calls them. */
    Routine routine() {
        Routine written = plan.outline().program().entry();
        List<Statement> body = new ArrayList<>();
        body.add(new Statement.Declare(context.dep()));
        body.add(new Statement.Assign(context.dep(), Expr.Constant.of(0)));
        body.addAll(context.inTurn(List.of(context.rank()), context.file().declare(MessageGlobal.RANK), List.of()));
        body.addAll(context.inTurn(List.of(context.size()), context.file().declare(MessageGlobal.SIZE), List.of()));
        for (Variable input : written.parameters()) {
            plan.layoutOf(input)
                    .ifPresent(layout ->
                            move(Crossing.dealing(input, layout, cutOf(input), written.span()), input.name(), body));
        }
        body.addAll(block(written.body()));
        for (Expr result : new LinkedHashSet<>(written.results())) {
            if (result instanceof Variable array) {
                plan.layoutOf(array)
                        .ifPresent(layout -> move(
                                Crossing.gathering(array, layout, cutOf(array), written.span()), array.name(), body));
            }
        }
        return new Routine(
                written.name(),
                written.parameters(),
                body,
                written.results(),
                List.of("Every rank runs this, and rank 0 has the results."),
                written.span());
    }

    private void move(Crossing crossing, String arrayName, List<Statement> out) {
        out.addAll(TransferFunctions.call(context, crossing, arrayName, ++labels));
    }

    private List<Expr> cutOf(Variable array) {
        List<Variable> kept = cuts.get(array);
        return kept != null
                ? List.copyOf(kept)
                : context.cut(plan.layoutOf(array).orElseThrow().template());
    }

    private List<Statement> block(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : statements) {
            exchanges(statement, false, out);
            Site site = sites.get(statement);
            if (site instanceof Site.OfNest at) {
                nest(at, out);
                continue;
            }
            if (site instanceof Site.Copy copy) {
                keepCut(
                        copy.statement().target(),
                        () -> movedTo(copy, copy.source()).orElseGet(() -> cutOf(copy.source())),
                        out);
            } else if (statement instanceof Statement.Declare declare) {
                declareCut(declare.target(), out);
            } else if (statement instanceof Statement.Let let && let.value() instanceof Variable source) {
                declareCut(let.target(), out);
                keepCut(let.target(), () -> cutOf(source), out);
            }
            out.add(Rewrite.blocks(statement, this::block));
        }
        return out;
    }

    private void exchanges(Statement anchor, boolean afterwards, List<Statement> out) {
        for (Exchange exchange : exchanges.getOrDefault(anchor, List.of())) {
            if (exchange.afterwards() == afterwards) {
                Transfer transfer = exchange.transfer();
                Variable array = transfer.array();
                List<Expr> cut = afterwards ? context.cut(transfer.layout().template()) : cutOf(array);
                String name =
                        exchange.site() instanceof Site.OfNest at ? at.nest().nameOf(array) : array.name();
                Span span = exchange.site() instanceof Site.OfNest at
                        ? at.nest().span()
                        : plan.outline().program().entry().span();
                move(Crossing.of(transfer, cut, context, span), name, out);
            }
        }
    }

    private void nest(Site.OfNest site, List<Statement> out) {
        Nest nest = site.nest();
        Optional<Decomposition> decomposition = plan.decompositionOf(nest);
        String title = nest.id() + ", line " + nest.span().line() + ": ";
        if (decomposition.isEmpty()) {
            out.add(new Statement.Comment(title + "every rank runs all of it.", nest.span()));
            out.add(site.statement());
            return;
        }
        out.add(new Statement.Comment(title + "each rank runs its own block.", nest.span()));
        out.addAll(NestFunction.call(context, nest));
        exchanges(site.statement(), true, out);
        for (Output output : nest.replay().spread().outputs()) {
            Variable array = output.target();
            declareCut(array, out);
            keepCut(
                    array,
                    () -> movedTo(site, array)
                            .orElseGet(() -> context.cut(decomposition.get().template())),
                    out);
        }
        out.addAll(nest.replay().folds());
    }

    private Optional<List<Expr>> movedTo(Site site, Variable array) {
        return plan.moves().stream()
                .filter(move -> move.array().equals(array) && move.site().equals(site))
                .findFirst()
                .map(move -> context.cut(move.to().template()));
    }

    private void declareCut(Variable array, List<Statement> out) {
        if (plan.layoutOf(array).filter(layout -> !layout.settled()).isPresent()) {
            List<Variable> ends =
                    List.of(Context.integer(array.name() + "_low"), Context.integer(array.name() + "_high"));
            cuts.put(array, ends);
            ends.forEach(end -> out.add(new Statement.Declare(end)));
        }
    }

    private void keepCut(Variable array, Supplier<List<Expr>> cut, List<Statement> out) {
        List<Variable> ends = cuts.get(array);
        if (ends != null) {
            List<Expr> values = cut.get();
            out.add(new Statement.Assign(ends.get(0), values.get(0)));
            out.add(new Statement.Assign(ends.get(1), values.get(1)));
        }
    }
}
