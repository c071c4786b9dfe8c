package ropewalk.codegen.printer;

import java.util.List;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;

/** Prints one routine as a method. It returns its first result, and leaves any others in fields. */
final class JavaMethod extends RoutinePrinter {
    private final Members members;
    private final JavaExpressions expressions;

    JavaMethod(Members members, Lines lines) {
        super(lines, members.localNames());
        this.members = members;
        this.expressions = new JavaExpressions(members, this::nameOf);
    }

    void print(Routine routine) {
        Code declarator = Code.call(members.method(routine.name()), begin(routine));
        String type = routine.results().isEmpty()
                ? "void"
                : members.type(routine.results().get(0).type());
        define("private " + type + " " + declarator.text(), List.of(), routine, members.resultFields(routine.name()));
    }

    @Override
    protected ExpressionPrinter expressions() {
        return expressions;
    }

    @Override
    protected String declarator(Variable variable, String name) {
        return members.type(variable.type()) + " " + name;
    }

    @Override
    protected Code nothing() {
        return Code.primary("null");
    }

    @Override
    protected Code invocation(Statement.Call call) {
        return Code.call(
                members.method(call.routine()),
                call.arguments().stream().map(expressions::converted).toList());
    }

    @Override
    protected void callForResults(Statement.Call call) {
        Code first = invocation(call);
        for (int k = 0; k < call.results().size(); k++) {
            assignment(
                    declaration(call.results().get(k)),
                    k == 0
                            ? first
                            : Code.primary(members.resultFields(call.routine()).get(k - 1)));
        }
    }
}
