package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Share;
import ropewalk.nest.Shape;
import ropewalk.nest.Site;
import ropewalk.plan.Exchange;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.Lists;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.source.Span;
import ropewalk.transfer.Transfer;
import ropewalk.types.Type;

/**
 * The routine of an exchange. Its loops scan the set of the elements that a reader's block, first..last, needs and
 * that an owner's block, from..to, holds.
 */
final class ExchangeCode {
    private final Exchange exchange;
    private final Transfer transfer;
    private final Variable handle = new Variable("exchange", Support.EXCHANGE);
    private final List<Statement> blockBounds = new ArrayList<>();
    private final List<Constraint> context = new ArrayList<>();
    private final Map<String, Variable> names = new LinkedHashMap<>();

    private ExchangeCode(Exchange exchange) {
        this.exchange = exchange;
        this.transfer = exchange.transfer().actual();
    }

    /**
     * Adds the routine, and returns its call for {@code array}, which is the transfer's or stands in for it.
     *
     * @param listed if there is one, the routine only lists what crosses, and the call introduces this to run it
     */
    static Statement call(
            Exchange exchange,
            Variable array,
            @Nullable Variable listed,
            SizeValues sizes,
            Machine machine,
            Routines routines) {
        List<String> inputs = exchange.transfer()
                .actual()
                .inputs()
                .flatMap(form -> form.variables().stream())
                .distinct()
                .toList();
        List<Expr> arguments = inputs.stream()
                .map(name -> Exprs.cast(sizes.valueOf(name), Type.Scalar.LONG))
                .toList();
        return routines.add(
                new ExchangeCode(exchange).routine(inputs, listed != null, machine, routines),
                Stream.ofNullable(listed).toList(),
                Lists.concat(List.of(array), arguments));
    }

    private Routine routine(List<String> inputs, boolean onlyLists, Machine machine, Routines routines) {
        Variable array = new Variable(transfer.array().name(), transfer.array().type());
        List<Variable> parameters = new ArrayList<>(List.of(array));
        inputs.forEach(name -> parameters.add(define(name, SizeValues.identifier(name))));
        Transfer.Readers readers = transfer.readers();
        Share reader =
                block("first", "last", readers == null ? 0 : readers.template().dimensions());
        Share owner = block("from", "to", transfer.layout().matrix().rows());
        for (int d = 0; d < transfer.needs().shape().rank(); d++) {
            ask("low", d, Shape.actualBound(d, false), "low" + (d + 1));
            ask("high", d, Shape.actualBound(d, true), "high" + (d + 1));
        }
        Forms forms = new Forms(Type.Scalar.LONG, Map.<String, Expr>copyOf(names)::get);

        List<Statement> scan = statements(loopsOver(reader, owner), forms);
        blockBounds.removeIf(bound -> !Trees.free(scan).containsAll(Trees.introduced(bound)));
        blockBounds.addAll(scan);

        List<Expr> start = new ArrayList<>(List.of(Expr.Constant.of(exchange.number()), array));
        if (readers != null) {
            start.add(forms.template(readers.template(), readers.reach(), machine));
        }
        transfer.symbols().forEach(name -> start.add(forms.of(Affine.variable(name))));
        Span span = exchange.site() instanceof Site.OfNest at ? at.nest().span() : Span.NONE;
        List<Statement> body = List.of(
                new Statement.Let(
                        handle,
                        Support.call(
                                Support.RANK,
                                readers == null ? "exchangeWithAll" : "exchange",
                                Support.EXCHANGE,
                                start)),
                new Statement.While(
                        List.of(), Support.call(handle, "nextPair", Type.Scalar.BOOLEAN), blockBounds, span),
                transfer.reduction() == null
                        ? Support.perform(handle, "run")
                        : Support.perform(handle, "combine", Support.name(transfer.reduction())));
        List<String> comment = List.of(
                transfer.purpose(),
                readers == null
                        ? "For each owner, from..to, the loops list what it has of that."
                        : "For each reader's block, first..last, and each owner, from..to, the loops list what crosses.");
        return new Routine(
                routines.unusedName(
                        (transfer.reduction() == null ? "fetch_" : "total_") + SizeValues.identifier(array.name())),
                parameters,
                onlyLists ? body.subList(0, 2) : body,
                onlyLists ? List.of(handle) : List.of(),
                comment,
                span);
    }

    private LoopTree loopsOver(Share reader, Share owner) {
        try {
            return LoopGenerator.cover(transfer.needs().unclipped(reader).intersect(transfer.ownedBy(owner)), context);
        } catch (BudgetExceeded e) {
            // Going through the reader's iterations is slower, and as exact: the support library drops repeats, and
            // whatever the owner does not own.
            return new LoopTree.Sequence(transfer.needs().unprojected(reader).stream()
                    .map(part -> LoopGenerator.cover(part, context))
                    .toList());
        }
    }

    private List<Affine> elementAt(LoopTree.Visit visit) {
        return visit.point()
                .subList(
                        visit.point().size() - transfer.needs().shape().rank(),
                        visit.point().size());
    }

    private Variable define(String name, String identifier) {
        Variable variable = new Variable(identifier, Type.Scalar.LONG);
        names.put(name, variable);
        return variable;
    }

    private void ask(String method, int dimension, String name, String identifier) {
        Expr answer = Support.call(handle, method, Type.Scalar.LONG, Expr.Constant.of(dimension));
        blockBounds.add(new Statement.Let(define(name, identifier), answer));
    }

    private Share block(String first, String last, int dimensions) {
        for (int d = 0; d < dimensions; d++) {
            for (String end : List.of(first, last)) {
                ask(end, d, Share.bound(end, d), dimensions == 1 ? end : end + d);
            }
        }
        Share share = Share.between(first, last, dimensions);
        // The support library never offers a reader's block that is empty.
        for (int d = 0; d < dimensions && first.equals("first"); d++) {
            context.add(
                    Constraint.atMost(Affine.variable(Share.bound(first, d)), Affine.variable(Share.bound(last, d))));
        }
        return share;
    }

    private List<Statement> statements(LoopTree tree, Forms forms) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream()
                    .flatMap(part -> statements(part, forms).stream())
                    .toList();
        } else if (tree instanceof LoopTree.Guard guard) {
            return List.of(new Statement.If(forms.all(guard.conditions()), statements(guard.body(), forms), List.of()));
        } else if (tree instanceof LoopTree.Loop loop) {
            return loop(loop, forms);
        }
        List<Expr> element =
                elementAt((LoopTree.Visit) tree).stream().map(forms::of).toList();
        return List.of(Support.perform(
                handle, "add", Lists.concat(element, element.subList(element.size() - 1, element.size()))));
    }

    private List<Statement> loop(LoopTree.Loop loop, Forms forms) {
        Expr low = forms.lower(loop.lower());
        Expr high = forms.upper(loop.upper());
        if (loop.step() == 1
                && loop.body() instanceof LoopTree.Visit visit
                && runsAlongRow(elementAt(visit), loop.variable())) {
            List<Expr> row = elementAt(visit).subList(0, elementAt(visit).size() - 1).stream()
                    .map(forms::of)
                    .toList();
            return List.of(Support.perform(handle, "add", Lists.concat(row, List.of(low, high))));
        }
        int dimension = transfer.needs().shape().indices().indexOf(loop.variable());
        Variable index = new Variable(dimension < 0 ? "q" : "a" + (dimension + 1), Type.Scalar.LONG);
        return List.of(new Statement.For(
                index,
                low,
                high,
                Math.toIntExact(loop.step()),
                statements(loop.body(), forms.with(loop.variable(), index))));
    }

    private static boolean runsAlongRow(List<Affine> element, String variable) {
        int last = element.size() - 1;
        return element.get(last).equals(Affine.variable(variable))
                && element.subList(0, last).stream().allMatch(index -> index.coefficient(variable) == 0);
    }
}
