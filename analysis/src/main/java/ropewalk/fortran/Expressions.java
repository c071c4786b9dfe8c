package ropewalk.fortran;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import ropewalk.fortran.syntax.Term;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.parsing.Parsing;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Gives terms their values in one scope. What must be computed first, such as a SUM, goes to the emitter. */
final class Expressions {
    /** Constants and statement functions are written out where they are used, which could double a size at each level. */
    private static final int LARGEST = 20_000;

    final Variables variables;
    final Scope scope;
    final Emitter emitter;

    /** Whether these are the expressions of statements, and not of declarations. */
    final boolean executable;

    private Map<String, Expr> bound = Map.of();

    /** For declarations. */
    Expressions(Variables variables, Scope scope) {
        this(variables, scope, false);
    }

    Expressions(Variables variables, Scope scope, boolean executable) {
        this.variables = variables;
        this.scope = scope;
        this.emitter = new Emitter(variables);
        this.executable = executable;
    }

    /** Works with some names standing for other values, as the index of an implied DO does. */
    <T> T binding(Map<String, ? extends Expr> names, Supplier<T> work) {
        Map<String, Expr> outer = bound;
        bound = new HashMap<>(outer);
        bound.putAll(names);
        try {
            return work.get();
        } finally {
            bound = outer;
        }
    }

    /** The entity behind a name, unless the name is bound or new. */
    Optional<Entity> entity(Term.Name name) {
        return bound.containsKey(name.name()) ? Optional.empty() : scope.find(name.name());
    }

    /** The variable that a name is bound to, as the index of DO CONCURRENT is. */
    Optional<Variable> boundTo(Term.Name name) {
        return bound.get(name.name()) instanceof Variable variable ? Optional.of(variable) : Optional.empty();
    }

    Value value(Term term) {
        int before = emitter.size();
        Value value = variables.nested(term.span(), () -> translate(term));
        if (!executable && emitter.size() > before) {
            throw new Unanalysable("an array expression in a declaration");
        }
        return value;
    }

    Expr scalar(Term term) {
        Value value = value(term);
        if (value.rank() > 0) {
            throw new CompileError(term.span(), "a scalar is needed here, not an array");
        }
        return value.element();
    }

    /** A bound or a stride. */
    Expr index(Term term) {
        return Exprs.cast(Typed.integer(scalar(term), "a bound", term.span()), Type.Scalar.INTEGER);
    }

    Expr condition(Term term) {
        return Operators.guard(Operators.logical(scalar(term), term.span()));
    }

    Expr constant(Term term) {
        Expr value = scalar(term);
        if (!Trees.free(value).isEmpty() || Steps.invokes(value)) {
            throw new Unanalysable("a value that Ropewalk cannot work out before the program runs");
        }
        return value;
    }

    long whole(Term term) {
        return Exprs.valueOf(Typed.integer(constant(term), "this", term.span()))
                .orElseThrow(
                        () -> new Unanalysable("an integer that Ropewalk cannot work out before the program runs"));
    }

    /** Applies a rule for scalars to each position of conforming arrays. */
    Value elementwise(List<Value> operands, Span span, Function<List<Expr>, Expr> rule) {
        List<Expr> shape = operands.stream()
                .map(Value::shape)
                .filter(extents -> !extents.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<Expr> elements = new ArrayList<>();
        for (Value operand : operands) {
            if (operand.rank() > 0) {
                conform(shape, operand.shape(), span);
            }
            boolean repeated = operand.rank() < shape.size();
            elements.add(repeated ? emitter.once(operand.element(), span) : operand.element());
        }
        return new Value(shape, rule.apply(elements));
    }

    static void conform(List<Expr> shape, List<Expr> other, Span span) {
        if (shape.size() != other.size()) {
            throw new CompileError(span, "these have different ranks, " + shape.size() + " and " + other.size());
        }
        for (int k = 0; k < shape.size(); k++) {
            long one = Exprs.valueOf(shape.get(k)).orElse(0);
            long another = Exprs.valueOf(other.get(k)).orElse(0);
            if (one > 0 && another > 0 && one != another) {
                throw new CompileError(span, "these arrays have different extents, " + one + " and " + another);
            }
        }
    }

    private Value translate(Term term) {
        Span span = term.span();
        if (term instanceof Term.Numeral numeral) {
            return Value.of(Kinds.literal(numeral, this));
        } else if (term instanceof Term.Logical logical) {
            return Value.of(Expr.Constant.of(logical.value()));
        } else if (term instanceof Term.Name name) {
            return named(name);
        } else if (term instanceof Term.Applied applied) {
            return limited(applied(applied), span);
        } else if (term instanceof Term.Unary unary) {
            Value operand = value(unary.operand());
            return new Value(operand.shape(), Operators.unary(unary.operator(), operand.element(), span));
        } else if (term instanceof Term.Binary binary) {
            return elementwise(
                    List.of(value(binary.left()), value(binary.right())),
                    span,
                    both -> Operators.binary(binary.operator(), both.get(0), both.get(1), span));
        } else if (term instanceof Term.Group group) {
            if (group.items().size() == 1) {
                return value(group.items().get(0));
            }
            throw new Unanalysable(ImpliedDo.of(group).isPresent() ? "an implied DO" : "a complex number");
        } else if (term instanceof Term.Constructor constructor) {
            return new Sections(this).construct(constructor);
        } else if (term instanceof Term.Text) {
            throw new Unanalysable("a character string");
        } else if (term instanceof Term.Other other) {
            throw new Unanalysable(other.cause());
        }
        throw new CompileError(span, "expected an expression here");
    }

    private Value named(Term.Name name) {
        Expr value = bound.get(name.name());
        if (value != null) {
            return Value.of(value);
        }
        Entity entity = scope.resolve(name);
        if (entity.isConstant()) {
            return limited(Value.of(variables.constant(entity)), name.span());
        } else if (!entity.isVariable()) {
            Variables.requireAnalysable(entity);
            throw new Unanalysable("the procedure " + name.name() + " as a value");
        }
        variables.layout(entity);
        return entity.isArray() ? new Sections(this).whole(entity, name.span()) : Value.of(variables.variable(entity));
    }

    private Value applied(Term.Applied applied) {
        Optional<Entity> entity = entity(applied.name());
        if (entity.isPresent() && entity.get().isArray()) {
            return new Sections(this).select(entity.get(), applied);
        }
        return new Calls(this).function(applied);
    }

    private static Value limited(Value value, Span span) {
        record Visit(Expr part, int depth) {}
        Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(value.element(), 1)));
        value.shape().forEach(extent -> pending.push(new Visit(extent, 1)));
        for (int size = 0; !pending.isEmpty(); size++) {
            Visit visit = pending.pop();
            if (size > LARGEST || visit.depth() > Parsing.DEPTH_LIMIT) {
                throw Parsing.tooDeep(span);
            } else if (visit.part() instanceof Expr.Apply apply) {
                apply.operands().forEach(operand -> pending.push(new Visit(operand, visit.depth() + 1)));
            }
        }
        return value;
    }
}
