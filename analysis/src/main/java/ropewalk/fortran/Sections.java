package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.fortran.syntax.Term;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Elements, sections, whole arrays and array constructors as values. */
final class Sections {
    private static final Expr ONE = Expr.Constant.of(1);

    private final Expressions expressions;

    Sections(Expressions expressions) {
        this.expressions = expressions;
    }

    List<Dimension> bounds(Entity array) {
        return expressions.executable
                ? expressions.variables.boundsOnEntry(array)
                : expressions.variables.layout(array).dimensions();
    }

    static Expr extent(Entity array, Dimension dimension) {
        if (dimension.extent() == null) {
            throw new Unanalysable("the whole of " + array.name + ", whose size is not declared");
        }
        return dimension.extent();
    }

    Value whole(Entity array, Span span) {
        List<Expr> shape = new ArrayList<>();
        List<Expr> subscripts = new ArrayList<>();
        for (Dimension dimension : bounds(array)) {
            subscripts.add(along(shape.size(), dimension.low(), ONE));
            shape.add(extent(array, dimension));
        }
        return new Value(shape, Typed.cell(expressions.variables.variable(array), subscripts, span));
    }

    Value select(Entity array, Term.Applied reference) {
        expressions.variables.layout(array);
        Span span = reference.span();
        List<Term> terms = reference.arguments();
        if (terms.size() != array.bounds.size()) {
            throw new CompileError(
                    span,
                    array.name + " takes " + Prose.count(array.bounds.size(), "subscript") + ", but has " + terms.size()
                            + " here");
        }
        List<Value> parts = new ArrayList<>();
        for (Term term : terms) {
            parts.add(term instanceof Term.Range range ? triplet(array, parts.size(), range) : expressions.value(term));
        }
        boolean section = parts.stream().anyMatch(part -> part.rank() > 0);
        List<Expr> shape = new ArrayList<>();
        List<Expr> subscripts = new ArrayList<>();
        for (Value part : parts) {
            if (part.rank() > 1) {
                throw new CompileError(span, "a subscript is a scalar, a range or an array of rank 1");
            } else if (part.rank() == 1) {
                subscripts.add(part.at(List.of(Value.POSITIONS.get(shape.size()))));
                shape.add(part.shape().get(0));
            } else {
                subscripts.add(section ? expressions.emitter.once(part.element(), span) : part.element());
            }
        }
        return new Value(shape, Typed.cell(expressions.variables.variable(array), subscripts, span));
    }

    private Value triplet(Entity array, int k, Term.Range range) {
        Expr first = range.first() == null ? bounds(array).get(k).low() : bound(range.first());
        Expr last = range.last() == null ? high(array, bounds(array).get(k)) : bound(range.last());
        Expr stride = range.stride() == null ? ONE : Typed.step(bound(range.stride()), range.span());
        boolean all = range.first() == null && range.last() == null && stride.equals(ONE);
        Expr count = all ? extent(array, bounds(array).get(k)) : trips(first, last, stride, range.span());
        return new Value(List.of(count), along(0, first, stride));
    }

    private static Expr high(Entity array, Dimension dimension) {
        return Exprs.add(Exprs.add(extent(array, dimension), dimension.low()), -1);
    }

    private Expr bound(Term term) {
        return expressions.emitter.once(expressions.index(term), term.span());
    }

    private static Expr trips(Expr first, Expr last, Expr stride, Span span) {
        if (Math.abs(Exprs.valueOf(stride).orElse(0)) == 1) {
            return Exprs.add(stride.equals(ONE) ? Exprs.subtract(last, first) : Exprs.subtract(first, last), 1);
        }
        return Operators.arithmetic(Primitive.DIVIDE, Exprs.add(Exprs.subtract(last, first), stride), stride, span);
    }

    private static Expr along(int dimension, Expr first, Expr stride) {
        return Exprs.add(Exprs.multiply(Exprs.add(Value.POSITIONS.get(dimension), -1), stride), first);
    }

    /** A list of scalars, or one implied DO over one scalar. */
    Value construct(Term.Constructor constructor) {
        List<Term> items = constructor.items();
        Span span = constructor.span();
        Optional<ImpliedDo> loop = items.size() == 1 ? ImpliedDo.of(items.get(0)) : Optional.empty();
        if (loop.isPresent() && loop.get().items().size() == 1) {
            return generate(loop.get(), span);
        } else if (items.isEmpty() || items.get(0) instanceof Term.Range) {
            throw new Unanalysable("an array constructor that names its type");
        }
        List<Value> values = items.stream().map(expressions::value).toList();
        if (values.stream().anyMatch(value -> value.rank() > 0)) {
            throw new Unanalysable("an array constructor that joins arrays");
        }
        Type type = values.get(0).type();
        List<Expr> shape = List.of(Expr.Constant.of(values.size()));
        Variable array = expressions.emitter.temporary("items", type, shape, span);
        for (int k = 0; k < values.size(); k++) {
            expressions.emitter.add(new Step.Assign(
                    Typed.cell(array, List.of(Expr.Constant.of(k + 1)), span),
                    Operators.assignable(values.get(k).element(), type, span),
                    span));
        }
        return Emitter.whole(array, shape, span);
    }

    private Value generate(ImpliedDo loop, Span span) {
        Expr first = bound(loop.first());
        Expr step = Typed.step(bound(loop.step()), span);
        Expr count = trips(first, bound(loop.last()), step, span);
        Type type = expressions.scalar(loop.counter()).type();
        int before = expressions.emitter.size();
        Value item = expressions.binding(
                Map.of(loop.counter().name(), Exprs.cast(along(0, first, step), type)),
                () -> expressions.value(loop.items().get(0)));
        if (item.rank() > 0 || expressions.emitter.size() > before || Steps.invokes(item.element())) {
            throw new Unanalysable("an implied DO over arrays or calls");
        }
        return new Value(List.of(count), item.element());
    }
}
