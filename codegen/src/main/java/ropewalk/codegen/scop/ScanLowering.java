package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.sets.LoopTree;
import ropewalk.sets.Scan;
import ropewalk.sets.Scanner;
import ropewalk.types.Type;

/** Turns a scanner's code into statements. A subclass says what a point does, and may dress the loops. */
abstract class ScanLowering<L, S> {
    abstract String name(L loop);

    abstract List<Statement> visit(S tag, List<Affine> point);

    /** The body of a loop, or of a binding, whose counter is bound. */
    List<Statement> iteration(L loop, List<Scan<L, S>> body, Bindings bindings) {
        return block(body, bindings);
    }

    List<Statement> loop(Scan.For<L, S> loop, Bindings bindings) {
        return List.of(counted(loop, bindings));
    }

    final List<Statement> block(List<Scan<L, S>> code, Bindings bindings) {
        List<Statement> out = new ArrayList<>();
        code.forEach(scan -> out.addAll(statement(scan, bindings)));
        return out;
    }

    private List<Statement> statement(Scan<L, S> scan, Bindings bindings) {
        if (scan instanceof Scan.For<L, S> loop) {
            return loop(loop, bindings);
        } else if (scan instanceof Scan.Let<L, S> let) {
            return binding(let, bindings);
        } else if (scan instanceof Scan.If<L, S> choice) {
            Expr test = bindings.all(choice.conditions());
            if (test instanceof Expr.Constant) {
                return block(test.equals(Exprs.TRUE) ? choice.then() : choice.otherwise(), bindings);
            }
            return when(test, block(choice.then(), bindings), block(choice.otherwise(), bindings));
        } else if (scan instanceof Scan.Visit<L, S> visit) {
            return visit(
                    visit.tag(), visit.point().stream().map(bindings::floor).toList());
        }
        Scan.Search<L, S> search = (Scan.Search<L, S>) scan;
        return search(search.loops(), bindings, point -> visit(search.tag(), point));
    }

    /** An affine value is put in the counter's place, and a quotient gets a variable if anything reads it. */
    private List<Statement> binding(Scan.Let<L, S> let, Bindings bindings) {
        String counter = Scanner.counter(let.depth());
        Affine value = bindings.floor(let.value());
        if (let.value().denominator() == 1 || value.isConstant()) {
            return iteration(let.tag(), let.body(), bindings.with(counter, value));
        }
        Variable variable = new Variable(name(let.tag()), Type.Scalar.LONG);
        Bindings inside = bindings.with(counter, bindings.symbols().form(variable));
        List<Statement> body = iteration(let.tag(), let.body(), inside);
        return Trees.free(body).contains(variable)
                ? joined(List.of(new Statement.Let(variable, bindings.symbols().expression(value))), body)
                : body;
    }

    /** A loop that runs its points' coordinates downwards names the negative of its index. */
    final Statement.For counted(Scan.For<L, S> loop, Bindings bindings) {
        String counter = Scanner.counter(loop.depth());
        List<Long> slopes = coordinates(loop.body())
                .map(coordinate -> coordinate.numerator().coefficient(counter))
                .filter(slope -> slope != 0)
                .toList();
        boolean falls = !slopes.isEmpty() && slopes.stream().allMatch(slope -> slope < 0);
        Variable named = new Variable(name(loop.tag()), Type.Scalar.LONG);
        Variable index = falls ? new Variable("minus_" + named.name(), Type.Scalar.LONG) : named;
        Affine value = bindings.symbols().form(named).times(falls ? -1 : 1);
        return new Statement.For(
                index,
                bindings.first(loop.lower(), loop.stride()),
                bindings.upper(loop.upper()),
                (int) loop.stride().step(),
                joined(
                        falls ? List.of(new Statement.Let(named, Exprs.negate(index))) : List.of(),
                        iteration(loop.tag(), loop.body(), bindings.with(counter, value))));
    }

    private Stream<Bound> coordinates(List<Scan<L, S>> code) {
        return code.stream().flatMap(scan -> {
            if (scan instanceof Scan.For<L, S> loop) {
                return coordinates(loop.body());
            } else if (scan instanceof Scan.Let<L, S> let) {
                return coordinates(let.body());
            } else if (scan instanceof Scan.If<L, S> choice) {
                return Stream.concat(coordinates(choice.then()), coordinates(choice.otherwise()));
            }
            return scan instanceof Scan.Visit<L, S> visit ? visit.point().stream() : Stream.empty();
        });
    }

    private static List<Statement> search(
            LoopTree tree, Bindings bindings, Function<List<Affine>, List<Statement>> visit) {
        if (tree instanceof LoopTree.Loop loop) {
            Expr low = bindings.lower(new Scan.Limit(loop.lower(), List.of()));
            Expr high = bindings.upper(new Scan.Limit(loop.upper(), List.of()));
            if (low.equals(high)) {
                return search(
                        loop.body(),
                        bindings.with(loop.variable(), bindings.symbols().form(low)),
                        visit);
            }
            Variable index = new Variable(loop.variable().replace("'", ""), Type.Scalar.LONG);
            Bindings inside = bindings.with(loop.variable(), bindings.symbols().form(index));
            return List.of(new Statement.For(index, low, high, (int) loop.step(), search(loop.body(), inside, visit)));
        } else if (tree instanceof LoopTree.Guard guard) {
            return when(bindings.all(guard.conditions()), search(guard.body(), bindings, visit), List.of());
        } else if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().stream()
                    .flatMap(part -> search(part, bindings, visit).stream())
                    .toList();
        }
        return visit.apply(
                ((LoopTree.Visit) tree).point().stream().map(bindings::value).toList());
    }

    static List<Statement> when(Expr test, List<Statement> then, List<Statement> otherwise) {
        if (test instanceof Expr.Constant || (then.isEmpty() && otherwise.isEmpty())) {
            return test.equals(Exprs.TRUE) ? then : otherwise;
        }
        return List.of(new Statement.If(test, then, otherwise));
    }

    static List<Statement> joined(List<Statement> first, List<Statement> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
