package ropewalk.codegen.sisal;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.sisal.printer.Expressions;
import ropewalk.codegen.sisal.printer.Names;
import ropewalk.codegen.sisal.printer.Text;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.nest.Shape;
import ropewalk.sets.LoopTree;

/** Prints the loops that scan a set of elements as an expression that lists them, in runs along the rows. */
final class RunLoops {
    private final Shape box;
    private final Names names;
    private final Map<Variable, String> texts;
    private final Expressions expressions;
    private final String none;

    /** {@code texts} has the name of each variable, and {@code none} is the list of no runs. */
    RunLoops(Variable array, Names names, Map<Variable, String> texts, Expressions expressions, String none) {
        this.box = Crossing.boxOf(array);
        this.names = names;
        this.texts = texts;
        this.expressions = expressions;
        this.none = none;
    }

    String of(LoopTree tree, Forms forms) {
        if (tree instanceof LoopTree.Sequence sequence) {
            return sequence.parts().isEmpty()
                    ? none
                    : sequence.parts().stream().map(part -> of(part, forms)).collect(Collectors.joining("\n||\n"));
        } else if (tree instanceof LoopTree.Guard guard) {
            return Text.choice(expressions.of(forms.all(guard.conditions())), of(guard.body(), forms), none);
        }
        Optional<String> run = run(tree, forms);
        return run.isPresent() ? "array[1: " + run.get() + "]" : names.within(() -> loop((LoopTree.Loop) tree, forms));
    }

    /** The one run that a tree visits, if it is a point or a loop along a row. */
    private Optional<String> run(LoopTree tree, Forms forms) {
        int last = box.rank() - 1;
        List<Expr> range;
        if (tree instanceof LoopTree.Visit) {
            range = Collections.nCopies(2, forms.of(box.element().get(last)));
        } else if (tree instanceof LoopTree.Loop loop
                && loop.step() == 1
                && loop.body() instanceof LoopTree.Visit
                && loop.variable().equals(Shape.index(last))) {
            range = range(loop, forms);
        } else {
            return Optional.empty();
        }
        List<Expr> row = box.element().subList(0, last).stream().map(forms::of).toList();
        return Optional.of("array[1: "
                + expressions.of(Stream.concat(row.stream(), range.stream()).toList()) + "]");
    }

    private String loop(LoopTree.Loop loop, Forms outer) {
        int dimension = box.indices().indexOf(loop.variable());
        Variable index = Context.integer(dimension < 0 ? "q" : "a" + (dimension + 1));
        texts.put(index, names.fresh(index.name()));
        Forms forms = outer.with(loop.variable(), index);
        String clause = run(loop.body(), forms)
                .map(run -> Text.after("returns array of", run))
                .orElseGet(() -> Text.after("returns value of catenate", of(loop.body(), forms)));
        if (loop.step() > 1) {
            clause += "\nwhen mod(" + expressions.of(Exprs.subtract(index, outer.lower(loop.lower()))) + ", "
                    + loop.step() + ") = 0";
        }
        return Text.listed(
                        "for " + expressions.of(index) + " in ",
                        range(loop, outer).stream().map(expressions::of).toList())
                + "\n" + clause + "\nend for";
    }

    private static List<Expr> range(LoopTree.Loop loop, Forms forms) {
        return List.of(forms.lower(loop.lower()), forms.upper(loop.upper()));
    }
}
