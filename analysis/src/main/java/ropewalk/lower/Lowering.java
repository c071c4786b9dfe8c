package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Makes a program of the functions that an entry reaches. */
public final class Lowering {
    private Lowering() {}

    /** Lowers a valid module. The program runs on rank 0 alone. */
    public static Program lower(If1Module module, String entry) {
        If1Function main = module.function(entry)
                .orElseThrow(() -> new CompileError(Span.NONE, "there is no function named " + entry));
        Callees callees = new Callees(module, main);
        Routine first = routine(main, main.name(), callees);
        List<Routine> routines = new ArrayList<>();
        for (int i = 0; i < callees.reached().size(); i++) {
            If1Function function = callees.reached().get(i);
            routines.add(routine(function, callees.routineName(function), callees));
        }
        callees.foreign().forEach(imported -> routines.add(ForeignCalls.routine(imported)));
        return new Program(first, List.copyOf(routines), false);
    }

    private static Routine routine(If1Function function, String name, Callees callees) {
        List<Variable> parameters = new ArrayList<>();
        Map<Integer, Expr> inputs = new TreeMap<>();
        for (Type type : function.signature().parameters()) {
            Variable parameter = new Variable(function.parameterNames().get(parameters.size()), type.resolved());
            parameters.add(parameter);
            inputs.put(parameters.size(), parameter);
        }
        List<Statement> statements = new ArrayList<>();
        Block body = new GraphLowering(callees, new Temporaries(), function.body(), inputs, statements, function.span())
                .block();
        String place = function.span().equals(Span.NONE)
                ? ""
                : ", line " + function.span().line();
        return new Routine(
                name,
                List.copyOf(parameters),
                body.statements(),
                body.values(),
                List.of("Function " + function.name() + place + "."),
                function.span());
    }
}
