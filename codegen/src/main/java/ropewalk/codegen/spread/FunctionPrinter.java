package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.c.CNames;
import ropewalk.codegen.dropin.Helper;
import ropewalk.codegen.dropin.Prelude;
import ropewalk.codegen.dropin.UserNames;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.printer.Names;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Prints a distributed region for the user's C file: its routines as static functions, and its site in place. */
final class FunctionPrinter extends RankPrinter {
    private static final String KNOWN = "RW_KNOWN";

    private FunctionPrinter(UserNames names, SpreadRegion region, List<Statement> body, Lines lines, Prelude prelude) {
        super(names, new Lowered(inC(body, region), region.declarations(), region.marks()), lines, prelude);
        names.renamed().forEach(this::adopt);
    }

    /** The variable is one of the file's own, and holds the region's number. */
    static void site(
            SpreadRegion region, Variable number, Unit unit, Set<String> macros, Lines lines, Prelude prelude) {
        new FunctionPrinter(
                        new UserNames(unit, macros, Map.of(number, number.name())),
                        region,
                        region.site(),
                        lines,
                        prelude)
                .print();
    }

    /** Adds a function's definition to some lines, and gives its heading. */
    static String function(
            Routine routine, SpreadRegion region, Unit unit, Set<String> macros, Lines lines, Prelude prelude) {
        Names scope = CNames.amongHeaders(
                name -> macros.contains(name) || unit.procedure(name).isPresent());
        Map<Variable, String> parameters = new LinkedHashMap<>();
        routine.parameters().forEach(parameter -> parameters.put(parameter, scope.fresh(parameter.name())));
        FunctionPrinter printer =
                new FunctionPrinter(new UserNames(unit, macros, parameters), region, routine.body(), lines, prelude);
        List<Code> declared =
                routine.parameters().stream().map(printer::declared).toList();
        String heading = "static void "
                + Code.call(routine.name(), declared.isEmpty() ? List.of(Code.primary("void")) : declared)
                        .text();
        lines.blank();
        routine.comment().forEach(comment -> lines.comment(CLiterals.comment(comment), routine.span()));
        if (Trees.statements(routine.body())
                .flatMap(statement -> printer.markOf(statement).stream())
                .anyMatch(LoopMark::vector)) {
            lines.code(prelude.use(Helper.CLONED) + " RW_VECTORISED", routine.span());
        }
        lines.open(heading, routine.span());
        printer.print();
        lines.close("", Span.NONE);
        return heading;
    }

    /** An array is not restrict, which would have GCC load again what the code keeps in scalars. */
    private Code declared(Variable parameter) {
        String name = nameOf(parameter);
        if (!(parameter.type() instanceof Type.Dense)) {
            return Code.primary(declarator(parameter, name));
        }
        String rows = Objects.requireNonNull(code.locals().get(parameter)).dimensions().stream()
                .skip(1)
                .map(Declaration.Dimension::extent)
                .map(extent -> "[" + text(Objects.requireNonNull(extent)) + "]")
                .collect(Collectors.joining());
        return Code.primary(declarator(parameter, rows.isEmpty() ? "*" + name : "(*" + name + ")" + rows));
    }

    /** Tells the compiler that a variable has the value of some macros. */
    static Statement asConstant(Variable variable, Expr declared) {
        return new Statement.Assign(variable, invoke(KNOWN, variable.type(), List.of(declared, variable)));
    }

    /** In another configuration of the file, those macros may not exist. */
    @Override
    protected void statement(Statement statement) {
        String defined = statement instanceof Statement.Assign assign
                        && assign.value() instanceof Expr.Apply call
                        && call.operation().equals(new Operation.Invoke(KNOWN))
                ? Trees.free(call.operand(0)).stream()
                        .map(macro -> "defined(" + macro.name() + ")")
                        .collect(Collectors.joining(" && "))
                : "";
        if (defined.isEmpty()) {
            super.statement(statement);
        } else {
            lines.whole("#if " + defined, origin());
            super.statement(statement);
            lines.whole("#endif", Span.NONE);
        }
    }

    /** Support calls, bounds and the arrays that the routines are given become C's functions and the header's macros. */
    private static List<Statement> inC(List<Statement> body, SpreadRegion region) {
        List<Statement> called = Rewrite.statements(body, statement -> {
            if (statement instanceof Statement.Call call
                    && region.routines().stream().anyMatch(own -> own.name().equals(call.routine()))) {
                List<Expr> arguments =
                        call.arguments().stream().map(FunctionPrinter::passed).toList();
                return List.of(new Statement.Call(List.of(), call.routine(), arguments, call.span()));
            }
            return List.of(statement);
        });
        return Rewrite.allExpressions(called, held -> Rewrite.bottomUp(held, FunctionPrinter::inC));
    }

    private static Expr passed(Expr argument) {
        if (argument instanceof Expr.Apply cell && Exprs.is(cell, Primitive.CELL)) {
            return invoke("RW_ADDRESS", Type.Scalar.INTEGER, List.of(place(cell.operands())));
        }
        return argument.type() instanceof Type.Dense
                ? invoke("RW_MEMORY", Type.Scalar.INTEGER, List.of(argument))
                : argument;
    }

    private static Expr inC(Expr part) {
        if (!(part instanceof Expr.Apply apply) || part.equals(Operation.Support.REGIONS)) {
            return part;
        } else if (apply.operation() instanceof Operation.Support support) {
            String name = support.method().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            return invoke(
                    "rw_region_" + name,
                    apply.type(),
                    apply.operands().stream().skip(1).toList());
        } else if (apply.operation() == Primitive.SIZE) {
            List<Expr> row = new ArrayList<>(List.of(apply.operand(0)));
            Stream.generate(() -> Calls.ZERO)
                    .limit(Exprs.valueOf(apply.operand(1)).orElseThrow())
                    .forEach(row::add);
            return invoke("RW_LENGTH", apply.type(), List.of(place(row)));
        }
        return part;
    }

    /** A cell that is named and not read, so that its type does not matter. */
    private static Expr place(List<Expr> operands) {
        return new Expr.Apply(Primitive.CELL, operands, Type.Scalar.INTEGER, Span.NONE);
    }

    static Expr invoke(String function, Type type, List<Expr> arguments) {
        return new Expr.Apply(new Operation.Invoke(function), arguments, type, Span.NONE);
    }
}
