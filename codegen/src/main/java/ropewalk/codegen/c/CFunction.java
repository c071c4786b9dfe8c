package ropewalk.codegen.c;

import java.util.ArrayList;
import java.util.List;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.ExpressionPrinter;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.printer.LoopEnd;
import ropewalk.codegen.printer.RoutinePrinter;
import ropewalk.ir.Expr;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints one routine as a function. It returns its first result, and stores any others through its last parameters. */
final class CFunction extends RoutinePrinter {
    private final CUnit unit;
    private final Lines lines;
    private final List<String> resultPointers = new ArrayList<>();
    private final BufferUse buffers;
    private final CExpressions expressions;
    private boolean isLoop;

    CFunction(CUnit unit, Lines lines) {
        super(lines, unit.localNames());
        this.unit = unit;
        this.lines = lines;
        this.buffers = new BufferUse();
        this.expressions = new CExpressions(unit, buffers, this::nameOf);
    }

    /** Returns the function's heading. */
    String print(Routine original) {
        Routine routine = UnusedVariables.mentioned(original);
        buffers.survey(routine.body());
        List<Code> parameters = new ArrayList<>(begin(routine));
        for (int k = 1; k < routine.results().size(); k++) {
            Expr result = routine.results().get(k);
            String name = scope().fresh(result instanceof Variable named ? named.name() + "_out" : "result" + (k + 1));
            resultPointers.add("*" + name);
            parameters.add(Code.primary(CTypes.declare(result.type(), "*" + name)));
        }
        isLoop = unit.isLoop(routine);
        String heading =
                (isLoop ? "RW_APART static " : "static ") + heading(routine, unit.function(routine.name()), parameters);
        define(heading, unit.isRecursive(routine) ? List.of("RW_CHECK_STACK()") : List.of(), routine, resultPointers);
        return heading;
    }

    static String heading(Routine routine, String name, List<Code> parameters) {
        String declarator = Code.call(name, parameters.isEmpty() ? List.of(Code.primary("void")) : parameters)
                .text();
        return routine.results().isEmpty()
                ? "void " + declarator
                : CTypes.declare(routine.results().get(0).type(), declarator);
    }

    @Override
    protected ExpressionPrinter expressions() {
        return expressions;
    }

    @Override
    protected String declarator(Variable variable, String name) {
        if (variable.type() instanceof Type.Buffer) {
            return (buffers.isWritten(variable) ? "" : "const ")
                    + CTypes.declare(variable.type(), (buffers.isSoleWay(variable) ? "restrict " : "") + name);
        }
        return CTypes.declare(buffers.isCounter(variable) ? Type.Scalar.LONG : variable.type(), name);
    }

    @Override
    protected Code nothing() {
        return Code.primary("0");
    }

    @Override
    protected String commentText(String text) {
        return CLiterals.comment(text);
    }

    @Override
    protected void statement(Statement statement) {
        if (statement instanceof Statement.For loop && (isLoop || buffers.isIndependent(loop))) {
            lines.code("RW_INDEPENDENT", origin());
        }
        super.statement(statement);
    }

    @Override
    protected LoopEnd endOf(Statement.For loop) {
        return buffers.isCounter(loop.index()) ? new LoopEnd.Plain() : LoopEnd.of(loop);
    }

    @Override
    protected Code invocation(Statement.Call call) {
        List<Code> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) {
            Code value = expressions.converted(argument);
            arguments.add(unit.isForeign(call.routine()) ? CForeign.argument(argument.type(), value) : value);
        }
        call.results().stream().skip(1).forEach(result -> arguments.add(Code.primary("&" + nameOf(result))));
        return Code.call(unit.function(call.routine()), arguments);
    }

    @Override
    protected void callForResults(Statement.Call call) {
        call.results().stream().skip(1).forEach(result -> line(declaration(result)));
        assignment(declaration(call.results().get(0)), invocation(call));
    }
}
