package ropewalk.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Term;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Storage;
import ropewalk.source.CompileError;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Calls of subroutines and of every kind of function. The extents of assumed shapes follow the written arguments. */
final class Calls {
    private final Expressions expressions;
    private final Variables variables;

    Calls(Expressions expressions) {
        this.expressions = expressions;
        this.variables = expressions.variables;
    }

    /** The procedure of this file that a name calls, if any. */
    Optional<Scope> callee(Term.Name name) {
        Optional<Entity> entity = expressions.entity(name);
        if (entity.isPresent() && (entity.get().procedure != null || entity.get().dummy)) {
            return Optional.ofNullable(entity.get().procedure);
        }
        return Optional.ofNullable(variables.externals.get(name.name()));
    }

    Step subroutine(Term.Name name, List<Term> arguments, Span span) {
        expressions.entity(name).ifPresent(Variables::requireAnalysable);
        Scope callee = callee(name).orElseThrow(() -> new Unanalysable("a call of " + name.name()));
        if (callee.result != null) {
            throw new CompileError(name.span(), name.name() + " is a function, so CALL cannot call it");
        } else if (arguments.stream().anyMatch(Term.Star.class::isInstance)) {
            throw new Unanalysable("a call of " + name.name() + " with alternate returns");
        }
        return new Step.Call(callee.name, pass(callee, ordered(callee, arguments, span), span), span);
    }

    Value function(Term.Applied call) {
        String name = call.name().name();
        Optional<Entity> entity = expressions.entity(call.name());
        entity.ifPresent(Variables::requireAnalysable);
        if (entity.isPresent() && entity.get().formals != null) {
            return Value.of(expand(entity.get(), entity.get().formals, call));
        } else if (call.arguments().stream().anyMatch(Term.Range.class::isInstance)) {
            variables.layout(expressions.scope.resolve(call.name()));
            throw new CompileError(call.span(), name + " is not an array");
        }
        boolean own = entity.filter(known -> known.dummy || known.procedure != null || known.is(Keyword.EXTERNAL))
                .isPresent();
        Optional<Value> intrinsic = own ? Optional.empty() : new Intrinsics(expressions, call).value();
        return intrinsic.orElseGet(() ->
                invoke(callee(call.name()).orElseThrow(() -> new Unanalysable("a call of " + name)), call));
    }

    private Value invoke(Scope callee, Term.Applied call) {
        Span span = call.span();
        if (callee.result == null) {
            throw new CompileError(span, call.name().name() + " is a subroutine, so it has no value");
        }
        Type type = variables.layout(callee.result).type();
        Operation operation = new Operation.Invoke(callee.name);
        List<Term> arguments = ordered(callee, call.arguments(), span);
        if (!callee.has(Keyword.ELEMENTAL)) {
            return Value.of(new Expr.Apply(operation, pass(callee, arguments, span), type, span));
        }
        List<Value> values = new ArrayList<>();
        for (Term argument : arguments) {
            Value value = expressions.value(argument);
            match(callee.dummies.get(values.size()), argument, value.type());
            values.add(value);
        }
        return expressions.elementwise(values, span, each -> new Expr.Apply(operation, List.copyOf(each), type, span));
    }

    private Expr expand(Entity function, List<Term.Name> formals, Term.Applied call) {
        Term body = function.initialiser;
        if (body == null || formals.size() != call.arguments().size()) {
            throw new CompileError(call.span(), function.name + " takes " + Prose.count(formals.size(), "argument"));
        }
        Map<String, Expr> actuals = new HashMap<>();
        for (int k = 0; k < formals.size(); k++) {
            Term argument = call.arguments().get(k);
            Type type = variables
                    .layout(function.owner.resolve(formals.get(k)))
                    .storage()
                    .type();
            Expr actual = Operators.assignable(expressions.scalar(argument), type, argument.span());
            actuals.put(formals.get(k).name(), expressions.emitter.once(actual, call.span()));
        }
        Type type = variables.layout(function).type();
        Expressions inside = new Expressions(variables, function.owner);
        return variables.defining(
                function,
                () -> Operators.assignable(inside.binding(actuals, () -> inside.scalar(body)), type, body.span()));
    }

    /** The arguments in the order of the dummies. */
    private static List<Term> ordered(Scope callee, List<Term> arguments, Span span) {
        List<String> names = callee.dummies.stream().map(dummy -> dummy.name).toList();
        Map<String, Term> given = byName(names, arguments, callee.unit.name(), span);
        List<Term> ordered = new ArrayList<>();
        for (Entity dummy : callee.dummies) {
            Term argument = given.get(dummy.name);
            if (argument == null && dummy.is(Keyword.OPTIONAL)) {
                throw new Unanalysable("a call of " + callee.unit.name() + " without its optional " + dummy.name);
            } else if (argument == null) {
                throw new CompileError(span, callee.unit.name() + " needs an argument for " + dummy.name);
            }
            ordered.add(argument);
        }
        return ordered;
    }

    static Map<String, Term> byName(List<String> names, List<Term> arguments, String procedure, Span span) {
        if (arguments.size() > names.size()) {
            throw new CompileError(span, procedure + " takes no more than " + Prose.count(names.size(), "argument"));
        }
        Map<String, Term> given = new HashMap<>();
        for (Term argument : arguments) {
            String name = argument instanceof Term.Named named ? named.name().name() : names.get(given.size());
            if (!names.contains(name) || given.containsKey(name)) {
                throw new CompileError(argument.span(), procedure + " has no further argument named " + name);
            }
            given.put(name, argument instanceof Term.Named named ? named.value() : argument);
        }
        return given;
    }

    private List<Expr> pass(Scope callee, List<Term> arguments, Span span) {
        List<Expr> passed = new ArrayList<>();
        List<Expr> extents = new ArrayList<>();
        for (Term argument : arguments) {
            Entity dummy = callee.dummies.get(passed.size());
            Layout layout = variables.layout(dummy);
            Optional<Entity> array = designated(argument).filter(Entity::isArray);
            if (!layout.descriptor().isEmpty()) {
                List<Expr> shape = expressions.value(argument).shape();
                if (shape.size() != layout.descriptor().size()) {
                    throw mismatch(dummy);
                }
                shape.forEach(extent -> extents.add(Exprs.maximum(extent, Expr.Constant.of(0))));
            }
            if (argument instanceof Term.Name && array.isPresent() && dummy.isArray()) {
                match(dummy, argument, variables.layout(array.get()).storage().type());
                passed.add(variables.variable(array.get()));
            } else {
                passed.add(passValue(dummy, argument, array.isPresent(), span));
            }
        }
        return Stream.concat(passed.stream(), extents.stream()).toList();
    }

    private Expr passValue(Entity dummy, Term argument, boolean inArray, Span span) {
        Value value = expressions.value(argument);
        match(dummy, argument, value.type());
        if (value.rank() == 0) {
            if (dummy.isArray() && !inArray) {
                throw mismatch(dummy);
            }
            Expr scalar = value.element();
            boolean shared = scalar instanceof Variable || Exprs.is(scalar, Primitive.CELL);
            // An argument such as (X) is a copy, which the callee must not write through.
            return shared && !(argument instanceof Term.Name) && !inArray
                    ? expressions.emitter.store("argument", value, span)
                    : scalar;
        } else if (!dummy.isArray()) {
            throw mismatch(dummy);
        } else if (inArray && argument instanceof Term.Applied section && isContiguous(section, value.rank())) {
            return value.at(
                    value.shape().stream().map(extent -> Expr.Constant.of(1)).toList());
        } else if (inArray && !dummy.readOnly) {
            throw new Unanalysable("a section with gaps that is passed to " + dummy.owner.unit.name());
        }
        return expressions.emitter.store("argument", value, span);
    }

    /** Whole dimensions, then one range with no stride, then scalars. */
    private static boolean isContiguous(Term.Applied section, int rank) {
        for (int k = 0; k < rank; k++) {
            if (!(section.arguments().get(k) instanceof Term.Range range)
                    || range.stride() != null
                    || (k < rank - 1 && (range.first() != null || range.last() != null))) {
                return false;
            }
        }
        return true;
    }

    /** The variable that a term names, or names a part of. */
    Optional<Entity> designated(Term term) {
        if (term instanceof Term.Applied applied) {
            return expressions.entity(applied.name()).filter(Entity::isArray);
        }
        return term instanceof Term.Name name ? expressions.entity(name) : Optional.empty();
    }

    Storage storage(Term term, Type type) {
        return designated(term)
                .map(entity -> variables.layout(entity).storage())
                .orElse(Storage.of((Type.Scalar) type));
    }

    private void match(Entity dummy, Term argument, Type type) {
        if (storage(argument, type) != variables.layout(dummy).storage()) {
            throw mismatch(dummy);
        }
    }

    private static Unanalysable mismatch(Entity dummy) {
        return new Unanalysable("a call of " + dummy.owner.unit.name() + " whose argument differs from " + dummy.name
                + " in type or rank");
    }
}
