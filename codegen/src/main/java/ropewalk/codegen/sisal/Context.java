package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.codegen.sisal.printer.SisalFile;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Template;
import ropewalk.nest.Symbol;
import ropewalk.plan.Plan;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** What the parts of one SPMD program share: the plan, the file, and the entry's variables for messages. */
record Context(Plan plan, SisalFile file, Helpers helpers, Variable rank, Variable size, Variable dep) {
    static Context of(Plan plan) {
        SisalFile file = new SisalFile(plan.outline().program());
        return new Context(plan, file, new Helpers(file), integer("rank"), integer("size"), integer("dep"));
    }

    static Variable integer(String name) {
        return new Variable(name, Type.Scalar.INTEGER);
    }

    /** Forms in the entry's variables. Every rank knows the bounds of every array, so these can be read anywhere. */
    Forms forms() {
        return new Forms(Type.Scalar.INTEGER, name -> {
            Symbol symbol = plan.outline().symbols().meaning(name);
            return symbol instanceof Symbol.Bound bound
                    ? helpers.bound(bound.array(), bound.dimension(), bound.upper())
                    : ((Symbol.Value) symbol).expression();
        });
    }

    /** The lowest and highest virtual processor of a range of one dimension. */
    static List<Expr> ends(List<Reach> range, Forms forms) {
        Reach reach = range.get(0);
        return List.of(
                forms.divided(reach.extent().low(), reach.divisor()),
                forms.divided(reach.extent().high(), reach.divisor()));
    }

    /** Where a template is cut, as the sizes are now. */
    List<Expr> cut(Template template) {
        return ends(template.range(), forms());
    }

    /** A call that gives the ends of a rank's block of the range {@code cut}, as far as it is within {@code used}. */
    Statement.Call block(List<Variable> ends, Expr owner, List<Expr> cut, List<Expr> used) {
        boolean whole = Exprs.same(cut.get(0), used.get(0)) && Exprs.same(cut.get(1), used.get(1));
        List<Expr> arguments = new ArrayList<>(List.of(owner, size));
        arguments.addAll(cut);
        arguments.addAll(whole ? List.of() : used);
        return new Statement.Call(ends, whole ? helpers.block() : helpers.part(), arguments, Span.NONE);
    }

    /** Calls a function whose last argument and first result are the dependence, after the last such call. */
    List<Statement> inTurn(List<Variable> results, String function, List<? extends Expr> arguments) {
        Variable next = integer(dep.name());
        return List.of(
                new Statement.Call(
                        Stream.concat(Stream.of(next), results.stream()).toList(),
                        function,
                        Stream.<Expr>concat(arguments.stream(), Stream.of(dep)).toList(),
                        Span.NONE),
                new Statement.Assign(dep, next));
    }
}
