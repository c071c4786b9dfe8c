package ropewalk.codegen.dropin;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.codegen.c.CNames;
import ropewalk.codegen.printer.Names;
import ropewalk.codegen.scop.Lowered;
import ropewalk.ir.Expr;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Unit;

/**
 * The names among which generated code stands.
 *
 * @param renamed the variables that cannot have their own names in C
 */
public record UserNames(Unit unit, Set<String> macros, Map<Variable, String> renamed) {
    /** Of a C file. */
    public UserNames(Unit unit, Set<String> macros) {
        this(unit, macros, Map.of());
    }

    /** Of a file in another language. */
    static UserNames madeFit(Unit unit) {
        Names names = CNames.amongHeaders(name -> unit.procedure(name).isPresent());
        Map<Variable, String> renamed = new HashMap<>();
        unit.procedures().get(0).parameters().forEach(variable -> renamed.put(variable, names.fresh(variable.name())));
        return new UserNames(unit, Set.of(), renamed);
    }

    UserNames with(Unit expanded) {
        return new UserNames(expanded, macros, renamed);
    }

    String of(Variable variable) {
        return renamed.getOrDefault(variable, variable.name());
    }

    /** A namespace whose names are no macros, and hide nothing that the code needs. */
    Names forLocalsOf(Lowered code) {
        Set<String> taken = new HashSet<>(macros);
        unit.procedures().forEach(procedure -> taken.add(procedure.name()));
        variables(code).forEach(variable -> taken.add(of(variable)));
        Trees.subexpressions(code.statements()).forEach(part -> {
            if (part instanceof Expr.Apply apply && apply.operation() instanceof MathFunction function) {
                taken.add(function.nameInC(apply.type()));
            }
        });
        return CNames.amongHeaders(name -> taken.contains(name) || name.matches("(?i)rw\\d+_.*[a-z]"));
    }

    /** Those that the code mentions and does not declare, in the bounds of its arrays too. */
    static Set<Variable> variables(Lowered code) {
        Set<Variable> mentioned = Trees.mentioned(code.statements());
        code.locals().values().stream()
                .flatMap(local -> local.dimensions().stream())
                .flatMap(dimension -> Stream.concat(Stream.of(dimension.low()), Stream.ofNullable(dimension.extent())))
                .forEach(bound -> mentioned.addAll(Trees.free(bound)));
        return mentioned;
    }
}
