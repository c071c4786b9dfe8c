package ropewalk.fortran;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Assignments to scalars and arrays, and the allocation of arrays. */
final class Assignments {
    /** The counters of the loops around the current statement. */
    final Set<Expr> counters = new HashSet<>();

    /** The arrays whose life begins at an ALLOCATE, and not on entry. */
    final Set<Entity> declaredLate = new HashSet<>();

    private final Set<Entity> allocated = new HashSet<>();
    private final Expressions expressions;
    private final Variables variables;
    private final Emitter emitter;

    Assignments(Expressions expressions) {
        this.expressions = expressions;
        this.variables = expressions.variables;
        this.emitter = expressions.emitter;
    }

    void assign(Statement statement) {
        Phrase text = statement.rest();
        Span span = statement.span();
        int equals = text.find("=");
        if (text.from(equals).startsWith("=>")) {
            throw new Unanalysable("a pointer assignment");
        }
        Term left = Terms.expression(text.slice(0, equals));
        Term right = Terms.expression(text.from(equals + 1));
        Value target = target(left);
        Value value = expressions.value(right);
        Expr converted = Operators.assignable(value.element(), target.type(), span);
        if (target.rank() == 0 && value.rank() == 0) {
            emitter.add(new Step.Assign(target.element(), converted, span));
        } else if (value.rank() == 0) {
            copy(target, Value.of(converted), span);
        } else {
            Expressions.conform(target.shape(), value.shape(), span);
            if (left instanceof Term.Name name
                    && expressions.scope.resolve(name).is(Keyword.ALLOCATABLE)) {
                reallocateOrCopy(statement, target, new Value(value.shape(), converted));
            } else {
                copy(target, new Value(target.shape(), converted), span);
            }
        }
    }

    Value target(Term term) {
        Optional<Entity> entity = Optional.empty();
        if (term instanceof Term.Applied applied) {
            entity = Optional.of(expressions.scope.resolve(applied.name()));
            variables.layout(entity.get());
            if (!entity.get().isArray()) {
                throw new CompileError(term.span(), applied.name().name() + " is not declared as an array");
            }
        } else if (term instanceof Term.Name name && expressions.boundTo(name).isEmpty()) {
            entity = Optional.of(expressions.scope.resolve(name));
        }
        if (entity.isPresent() && (entity.get().is(Keyword.PARAMETER) || entity.get().readOnly)) {
            String what = entity.get().readOnly ? "INTENT(IN)" : "a constant";
            throw new CompileError(term.span(), entity.get().name + " is " + what + ", so it cannot be assigned");
        }
        Value target = expressions.value(term);
        if (counters.contains(target.element())) {
            throw new CompileError(
                    term.span(), target.element() + " counts a loop around this, so it cannot be assigned");
        }
        return target;
    }

    /** The whole right side is evaluated before anything is stored, so it goes through a copy if the sides may overlap. */
    private void copy(Value target, Value value, Span span) {
        Expr.Apply cell = (Expr.Apply) target.element();
        Set<Variable> array = Set.of((Variable) cell.operand(0));
        List<Expr> subscripts = Cells.subscriptsOf(cell);
        if (subscripts.stream().anyMatch(subscript -> Trees.reads(subscript, array))
                || target.shape().stream().anyMatch(extent -> Trees.reads(extent, array))) {
            throw new Unanalysable("an assignment to " + cell.operand(0) + " whose subscripts read it");
        }
        boolean overlaps = Steps.invokes(value.element())
                || Trees.subexpressions(value.element())
                        .anyMatch(part -> part instanceof Expr.Apply read
                                && Exprs.is(read, Primitive.CELL)
                                && read.operand(0).equals(cell.operand(0))
                                && !Exprs.same(read, cell));
        emitter.assign(
                target,
                overlaps ? Emitter.whole(emitter.store("copy", value, span), value.shape(), span) : value,
                span);
    }

    /** An allocatable array takes the shape of what is assigned to it. */
    private void reallocateOrCopy(Statement statement, Value target, Value value) {
        Span span = statement.span();
        Expr fits = Exprs.TRUE;
        for (int k = 0; k < target.rank(); k++) {
            fits = Exprs.and(
                    fits, Exprs.equal(target.shape().get(k), value.shape().get(k)));
        }
        List<Step> copied = emitter.collect(() -> copy(target, value, span));
        if (fits.equals(Exprs.TRUE)) {
            emitter.addAll(copied);
            return;
        }
        List<Step> resized = emitter.collect(() ->
                new Opaques(expressions).add("an assignment that reallocates", statement.operands(), List.of(), span));
        emitter.add(new Step.If(fits, copied, resized, span));
    }

    /** Only a local array's first allocation, outside all constructs, begins its life as a declaration does. */
    void allocate(Statement statement, boolean outermost) {
        Span span = statement.span();
        if (statement.rest().group().find("::") >= 0) {
            throw new Unanalysable("an ALLOCATE statement that names a type");
        }
        Set<Entity> begun = new HashSet<>();
        for (Term item : Terms.list(statement.rest().group())) {
            if (item instanceof Term.Named option && option.name().name().equals("stat")) {
                Expr status = target(option.value()).element();
                emitter.add(new Step.Assign(status, Exprs.number(status.type(), 0), span));
                continue;
            }
            Optional<Entity> array = new Calls(expressions).designated(item);
            if (!(item instanceof Term.Applied shaped)
                    || array.isEmpty()
                    || !allocated.add(array.get())
                    || !outermost) {
                throw new Unanalysable("an ALLOCATE statement");
            }
            begin(array.get(), shaped, span);
            begun.add(array.get());
        }
        declaredLate.addAll(begun);
    }

    private void begin(Entity array, Term.Applied shaped, Span span) {
        List<Variable> descriptor = variables.layout(array).descriptor();
        Variable variable = variables.variable(array);
        if (!array.is(Keyword.ALLOCATABLE) || shaped.arguments().size() != array.bounds.size()) {
            throw new CompileError(shaped.span(), array.name + " is not an allocatable array of this rank");
        } else if (variables.scopeOf(array) != Declaration.Scope.LOCAL) {
            throw new Unanalysable("the allocation of " + array.name + ", which other procedures can see");
        }
        for (int k = 0; k < array.bounds.size(); k++) {
            Term bound = shaped.arguments().get(k);
            Term first = bound instanceof Term.Range range ? range.first() : null;
            Term last = bound instanceof Term.Range range && range.last() != null ? range.last() : bound;
            Expr low = first == null ? Expr.Constant.of(1) : emitter.once(expressions.index(first), span);
            Expr extent = Exprs.add(Exprs.subtract(expressions.index(last), low), 1);
            emitter.add(new Step.Assign(descriptor.get(2 * k), low, span));
            emitter.add(new Step.Assign(descriptor.get(2 * k + 1), Exprs.maximum(extent, Expr.Constant.of(0)), span));
        }
        emitter.add(new Step.Declare(variable, span));
    }

    /** Nothing may read an array after this, so it needs no step unless the array can be allocated again. */
    void deallocate(Statement statement, boolean outermost) {
        for (Term item : Terms.list(statement.rest().group())) {
            if (!outermost
                    || new Calls(expressions)
                            .designated(item)
                            .filter(declaredLate::contains)
                            .isEmpty()) {
                throw new Unanalysable("a DEALLOCATE statement");
            }
        }
    }
}
